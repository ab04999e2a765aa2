#include "server/library/derived_files.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <vector>

#include "common/base/sha256.hpp"
#include "common/os/file_system.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

/// Short, since a path on Windows may have only 260 characters.
constexpr std::size_t kStampDigits = 12;
constexpr std::size_t kEtagOwnerDigits = 24;
/// Eviction goes well under the limit, so that the next file does not need another count.
constexpr double kShareKeptByEviction = 0.75;

/// A data folder may also hold a cache that is named by the full hash.
bool is_stamp(const std::string& name) {
  return is_sha256(name) ||
         (name.size() == kStampDigits && name.find_first_not_of("0123456789abcdef") == name.npos);
}

/// The folder may be absent. It has a folder for each owner, and those hold the files.
std::vector<os::FolderEntry> cached_files(const fs::path& folder) {
  std::vector<os::FolderEntry> files;
  if (!fs::exists(folder)) return files;
  for (const os::FolderEntry& owner : os::list_folder(folder)) {
    if (owner.type != os::FolderEntry::Type::folder) continue;
    std::ranges::move(os::list_folder(owner.path), std::back_inserter(files));
  }
  return files;
}

}  // namespace

/// Waits until nobody else builds a file, and keeps others waiting while it lives.
class DerivedFiles::BuildTurn {
 public:
  BuildTurn(DerivedFiles& cache, fs::path path) : cache_(cache), path_(std::move(path)) {
    std::unique_lock lock(cache_.mutex_);
    cache_.built_.wait(lock, [this] { return !cache_.building_.contains(path_); });
    cache_.building_.insert(path_);
  }
  ~BuildTurn() {
    const std::lock_guard lock(cache_.mutex_);
    cache_.building_.erase(path_);
    cache_.built_.notify_all();
  }
  BuildTurn(const BuildTurn&) = delete;
  BuildTurn& operator=(const BuildTurn&) = delete;

 private:
  DerivedFiles& cache_;
  fs::path path_;
};

DerivedFiles::DerivedFiles(const fs::path& folder, const std::string& stamp, std::int64_t max_bytes)
    : stamp_(stamp.substr(0, kStampDigits)), folder_(folder / stamp_), max_bytes_(max_bytes) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = os::to_utf8(entry.path().filename());
    if (is_stamp(name) && name != stamp_) os::remove_folder(entry.path());
  }
  evict();
}

fs::path DerivedFiles::path_of(const DerivedKey& key) const {
  return folder_ / key.owner / key.name;
}

std::optional<os::File> DerivedFiles::open(const DerivedKey& key) const {
  return os::File::open_if_present(path_of(key));
}

Outcome<os::File> DerivedFiles::obtain(const Derivation& derivation, const std::stop_token& stop) {
  const fs::path path = path_of(derivation.key);
  const BuildTurn turn(*this, path);
  if (auto file = os::File::open_if_present(path)) return std::move(*file);

  os::TempPath temp(folder_.parent_path());  // where evict() does not count it
  const Outcome<> built = derivation.build(temp.path(), stop);
  if (!built) return tl::unexpected(built.error());

  const std::lock_guard lock(mutex_);
  fs::create_directories(path.parent_path());
  temp.keep_as(path);
  os::File file = os::File::open(path);
  bytes_ += static_cast<std::int64_t>(file.size());
  if (bytes_ > max_bytes_) evict();
  return file;
}

void DerivedFiles::evict() {
  std::multimap<fs::file_time_type, os::FolderEntry> by_age;
  bytes_ = 0;
  for (const os::FolderEntry& entry : cached_files(folder_)) {
    by_age.emplace(entry.written, entry);
    bytes_ += static_cast<std::int64_t>(entry.size);
  }
  for (const auto& [age, entry] : by_age) {
    if (static_cast<double>(bytes_) <= static_cast<double>(max_bytes_) * kShareKeptByEviction)
      break;
    bytes_ -= static_cast<std::int64_t>(entry.size);
    os::remove_file(entry.path);
    std::error_code not_empty;
    fs::remove(entry.path.parent_path(), not_empty);
  }
}

void DerivedFiles::remove(const std::string& owner) {
  const std::lock_guard lock(mutex_);
  os::remove_folder(folder_ / owner);
}

void DerivedFiles::clear() {
  const std::lock_guard lock(mutex_);
  os::remove_folder(folder_);
  bytes_ = 0;
}

std::string DerivedFiles::etag(const DerivedKey& key) const {
  return key.owner.substr(0, kEtagOwnerDigits) + "-" + stamp_ + "-" + key.name;
}

}  // namespace chartd::server
