#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "common/base/content.hpp"
#include "server/library/derivation.hpp"
#include "server/library/memory_cache.hpp"

namespace chartd::server {

/// The cache of reports, tables and unpacked files. Its folder may be deleted at any time. Safe on
/// any thread.
class DerivedFiles {
 public:
  /// `stamp` is a hash of all else that the files depend on: those of another stamp are dropped.
  DerivedFiles(const std::filesystem::path& folder, const std::string& stamp,
               std::int64_t max_bytes);

  std::optional<Content> open(const DerivedKey& key);

  /// Opens the file, and builds it on this thread if need be. On a full disk it is kept in memory.
  /// Two callers may both build: DerivationJobs is what lets them share the work.
  Outcome<Content> obtain(const Derivation& derivation, const std::stop_token& stop = {});

  void remove(const std::string& owner);
  void clear();

  /// Changes whenever the file's bytes may.
  std::string etag(const DerivedKey& key) const;

 private:
  std::filesystem::path path_of(const DerivedKey& key) const;
  Outcome<Content> build_on_disk(const Derivation& derivation, const std::stop_token& stop);
  Outcome<Content> build_on_full_disk(const Derivation& derivation, const std::stop_token& stop);
  void clear_disk();
  void evict();

  std::string stamp_;
  std::filesystem::path folder_;
  std::int64_t max_bytes_;
  MemoryCache memory_;

  std::mutex mutex_;
  std::int64_t bytes_ = 0;  ///< on the disk, and never too low; evict() counts again
};

}  // namespace chartd::server
