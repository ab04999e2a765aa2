#include "server/library/derived_files.hpp"

#include <map>
#include <vector>

#include "common/base/sha256.hpp"
#include "common/os/file_system.hpp"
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

/// Some of the files may be in the middle of a download, which os::remove_file() allows for.
void remove_folder(const fs::path& folder) {
  std::error_code absent;
  const std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, absent), {});
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_directory()) {
      remove_folder(entry.path());
    } else {
      os::remove_file(entry.path());
    }
  }
  std::error_code still_in_use;
  fs::remove(folder, still_in_use);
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
    if (is_stamp(name) && name != stamp_) remove_folder(entry.path());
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
  std::multimap<fs::file_time_type, fs::directory_entry> by_age;
  std::error_code absent;
  bytes_ = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder_, absent)) {
    if (!entry.is_regular_file()) continue;
    by_age.emplace(entry.last_write_time(), entry);
    bytes_ += static_cast<std::int64_t>(entry.file_size());
  }
  for (const auto& [age, entry] : by_age) {
    if (static_cast<double>(bytes_) <= static_cast<double>(max_bytes_) * kShareKeptByEviction)
      break;
    bytes_ -= static_cast<std::int64_t>(entry.file_size());
    os::remove_file(entry.path());
    std::error_code not_empty;
    fs::remove(entry.path().parent_path(), not_empty);
  }
}

void DerivedFiles::remove(const std::string& owner) {
  const std::lock_guard lock(mutex_);
  remove_folder(folder_ / owner);
}

void DerivedFiles::clear() {
  const std::lock_guard lock(mutex_);
  remove_folder(folder_);
  bytes_ = 0;
}

std::string DerivedFiles::etag(const DerivedKey& key) const {
  return key.owner.substr(0, kEtagOwnerDigits) + "-" + stamp_ + "-" + key.name;
}

}  // namespace chartd::server
