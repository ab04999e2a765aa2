#include "server/library/derived_files.hpp"

#include <map>

#include "server/library/data_folder.hpp"

namespace chartd::server {

namespace fs = std::filesystem;

DerivedFiles::DerivedFiles(const fs::path& folder, std::string stamp, std::int64_t max_bytes)
    : folder_(folder / stamp), stamp_(std::move(stamp)), max_bytes_(max_bytes) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    const bool is_ours = is_sha256(entry.path().filename().string());
    if (is_ours && entry.path() != folder_) fs::remove_all(entry.path());
  }
  evict();
}

fs::path DerivedFiles::path_of(const DerivedKey& key) const {
  return folder_ / key.owner / key.name;
}

std::optional<OpenFile> DerivedFiles::open(const DerivedKey& key) const {
  return open_if_present(path_of(key));
}

Result<OpenFile> DerivedFiles::obtain(const DerivedKey& key, const Builder& build) {
  const fs::path path = path_of(key);
  {
    std::unique_lock lock(mutex_);
    built_.wait(lock, [&] { return !building_.contains(path); });
    building_.insert(path);
  }
  const std::shared_ptr<void> release(nullptr, [&](void*) {
    const std::lock_guard lock(mutex_);
    building_.erase(path);
    built_.notify_all();
  });
  if (auto file = open(key)) return std::move(*file);
  return build_file(key, build);
}

Result<OpenFile> DerivedFiles::build_file(const DerivedKey& key, const Builder& build) {
  TempFile temp(folder_.parent_path());  // where evict() does not count it
  if (const Result<> built = build(temp); !built) return tl::unexpected(built.error());
  OpenFile file = open_file(temp.path());
  const std::lock_guard lock(mutex_);
  fs::create_directories(folder_ / key.owner);
  temp.keep_as(path_of(key));
  bytes_ += static_cast<std::int64_t>(file.size);
  if (bytes_ > max_bytes_) evict();
  return file;
}

// Goes well under the limit, so that the next file does not need another count.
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
    if (bytes_ <= max_bytes_ / 4 * 3) break;
    bytes_ -= static_cast<std::int64_t>(entry.file_size());
    fs::remove(entry.path());
    std::error_code not_empty;
    fs::remove(entry.path().parent_path(), not_empty);
  }
}

void DerivedFiles::remove(const std::string& owner) {
  const std::lock_guard lock(mutex_);
  fs::remove_all(folder_ / owner);
}

void DerivedFiles::clear() {
  const std::lock_guard lock(mutex_);
  fs::remove_all(folder_);
  bytes_ = 0;
}

std::string DerivedFiles::etag(const DerivedKey& key) const {
  return key.owner.substr(0, 24) + "-" + stamp_.substr(0, 12) + "-" + key.name;
}

}  // namespace chartd::server
