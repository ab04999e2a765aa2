#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "common/base/content.hpp"
#include "server/library/data_folder.hpp"
#include "server/library/spliced_zip.hpp"

namespace chartd::server {

using NewPackage = std::variant<HashedFile, SplicedZip>;

/// The bytes of the stored packages. Each is one file as it came, or a skeleton and its parts. This
/// knows nothing of the catalogue. Safe on any thread, but only one at a time may change it.
class PackageFiles {
 public:
  /// Reads what is there, and removes the parts that nothing owns.
  explicit PackageFiles(const DataFolder& folder);

  /// Empty if a file that it needs has gone. A later removal does not affect the result.
  std::optional<Content> open(const std::string& id);
  /// The oldest first.
  std::vector<std::string> ids() const;
  /// What they take on the disk, with each part counted once.
  std::int64_t bytes() const;
  /// The first so many of `candidates` whose removal frees this much. Empty if all are too few.
  std::optional<std::vector<std::string>> enough_to_free(
      std::int64_t bytes, const std::vector<std::string>& candidates) const;

  /// Replaces any earlier copy. When this returns, it is safe on the disk.
  void keep(NewPackage& package);
  void remove(const std::string& id);
  /// Moves it to the folder of damaged files. Its parts stay for as long as it lies there.
  void set_aside(const std::string& id);

  PartStore& parts() { return parts_; }

 private:
  struct Footprint {
    std::int64_t own_bytes = 0;
    std::set<Part> parts;
    std::filesystem::file_time_type written;
  };

  /// Brings its footprint up to date. False if it has a skeleton that cannot be read.
  bool measure(const std::string& id);

  const DataFolder& folder_;
  PartStore parts_;
  mutable std::mutex mutex_;
  std::map<std::string, Footprint> footprints_;
};

}  // namespace chartd::server
