#pragma once

#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "common/protocol/api_error.hpp"
#include "common/system/files.hpp"

namespace chartd::server {

/// Names a file that can be made again from a package.
struct DerivedKey {
  std::string owner;  ///< the SHA-256 of what it is made from
  std::string name;   ///< a plain file name, never a client's own text
};

/// The cache of reports, tables and unpacked files. Safe on any thread.
class DerivedFiles {
 public:
  using Builder = std::function<Result<>(TempFile& out)>;

  /// `stamp` stands for all else that the files depend on: those of another stamp are dropped.
  DerivedFiles(const std::filesystem::path& folder, std::string stamp, std::int64_t max_bytes);

  std::optional<OpenFile> open(const DerivedKey& key) const;

  /// Opens the file, and builds it first if need be. Of several callers, only one builds.
  Result<OpenFile> obtain(const DerivedKey& key, const Builder& build);

  void remove(const std::string& owner);
  void clear();

  /// Changes whenever the file's bytes may.
  std::string etag(const DerivedKey& key) const;

 private:
  std::filesystem::path path_of(const DerivedKey& key) const;
  Result<OpenFile> build_file(const DerivedKey& key, const Builder& build);
  void evict();

  std::filesystem::path folder_;
  std::string stamp_;
  std::int64_t max_bytes_;

  std::mutex mutex_;
  std::condition_variable built_;
  std::set<std::filesystem::path> building_;
  std::int64_t bytes_ = 0;  ///< never too low; evict() counts again
};

}  // namespace chartd::server
