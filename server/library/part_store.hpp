#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/base/hashed_file.hpp"

namespace chartd::server {

/// One file's data as a zip has it, deflated or not. All revisions that have it share one copy.
struct Part {
  std::string sha256;  ///< of the part's own bytes
  std::uint64_t size = 0;

  auto operator<=>(const Part&) const = default;
};

/// The folder of parts. A part's file goes when it has neither an owner nor a lease. Safe on any
/// thread.
class PartStore {
 public:
  /// Keeps parts on the disk while they are read, or until their package is stored. It is for one
  /// thread at a time, and must not outlive the store.
  class Lease {
   public:
    explicit Lease(PartStore& store) : store_(store) {}
    ~Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    /// Call it before looking for the part's file, or writing it.
    void add(const Part& part);

   private:
    PartStore& store_;
    std::vector<std::string> hashes_;
  };

  explicit PartStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::filesystem::path path_of(const Part& part) const { return folder_ / part.sha256; }
  /// Whether its file is there, with the right size.
  bool has(const Part& part) const;
  /// The same, and reads the file to check its hash.
  bool is_intact(const Part& part) const;
  /// Empty unless its file is there, with the right size.
  std::optional<os::File> open(const Part& part) const;

  /// Stores leased parts. When this returns, they are safe on the disk.
  void keep(std::vector<HashedFile> files);

  /// Each is called once for a package.
  void add_owner(const std::set<Part>& parts);
  void remove_owner(const std::set<Part>& parts);
  int owner_count(const Part& part) const;
  std::vector<Part> owned_parts() const;
  std::int64_t owned_bytes() const;

  /// Removes what a crash has left. All owners must be known by then.
  void remove_unowned_files();

 private:
  struct Holders {
    std::uint64_t size = 0;
    int owners = 0;
    int leases = 0;
  };
  /// Needs the lock.
  void remove_if_free(const std::string& sha256) noexcept;

  std::filesystem::path folder_;
  mutable std::mutex mutex_;
  std::map<std::string, Holders> holders_;
  std::int64_t owned_bytes_ = 0;
};

}  // namespace chartd::server
