#pragma once

#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>

#include "common/os/file.hpp"
#include "common/protocol/errors.hpp"

namespace chartd::server {

/// Names a file that can be made again from a package.
struct DerivedKey {
  std::string owner;  ///< the SHA-256 of what it is made from
  std::string name;   ///< a short, plain file name, never a client's own text
};

/// Such a file, and how to make it.
struct Derivation {
  /// Makes the file at `out`, where nothing is yet. After a stop it throws Stopped.
  using Builder =
      std::function<Outcome<>(const std::filesystem::path& out, const std::stop_token& stop)>;

  DerivedKey key;
  Builder build;
};

/// The cache of reports, tables and unpacked files. Safe on any thread.
class DerivedFiles {
 public:
  /// `stamp` is a hash of all else that the files depend on: those of another stamp are dropped.
  DerivedFiles(const std::filesystem::path& folder, const std::string& stamp,
               std::int64_t max_bytes);

  std::optional<os::File> open(const DerivedKey& key) const;

  /// Opens the file, and builds it first if need be. Of several callers, only one builds.
  Outcome<os::File> obtain(const Derivation& derivation, const std::stop_token& stop = {});

  void remove(const std::string& owner);
  void clear();

  /// Changes whenever the file's bytes may.
  std::string etag(const DerivedKey& key) const;

 private:
  class BuildTurn;

  std::filesystem::path path_of(const DerivedKey& key) const;
  void evict();

  std::string stamp_;
  std::filesystem::path folder_;
  std::int64_t max_bytes_;

  std::mutex mutex_;
  std::condition_variable built_;
  std::set<std::filesystem::path> building_;
  std::int64_t bytes_ = 0;  ///< never too low; evict() counts again
};

}  // namespace chartd::server
