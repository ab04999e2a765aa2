#include "server/library/part_store.hpp"

#include "common/os/file_system.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {

PartStore::Lease::~Lease() {
  const std::lock_guard lock(store_.mutex_);
  for (const std::string& sha256 : hashes_) {
    --store_.holders_[sha256].leases;
    store_.remove_if_free(sha256);
  }
}

void PartStore::Lease::add(const Part& part) {
  const std::lock_guard lock(store_.mutex_);
  hashes_.push_back(part.sha256);
  ++store_.holders_[part.sha256].leases;
}

bool PartStore::has(const Part& part) const {
  std::error_code absent;
  return std::filesystem::file_size(path_of(part), absent) == part.size;
}

bool PartStore::is_intact(const Part& part) const {
  return has(part) && sha256_of(file_source(path_of(part))) == part.sha256;
}

std::optional<os::File> PartStore::open(const Part& part) const {
  std::optional<os::File> file = os::File::open_if_present(path_of(part));
  if (file && file->size() != part.size) file.reset();
  return file;
}

void PartStore::keep(std::vector<HashedFile> files) {
  if (files.empty()) return;
  std::filesystem::create_directories(folder_);
  // With all the bytes synced before any name changes, many small files share a few commits.
  for (const HashedFile& file : files) os::sync_file(file.temp.path());
  for (HashedFile& file : files) file.temp.keep_as(folder_ / file.sha256);
  os::sync_folder(folder_);
}

void PartStore::add_owner(const std::set<Part>& parts) {
  const std::lock_guard lock(mutex_);
  for (const Part& part : parts) {
    Holders& holders = holders_[part.sha256];
    if (holders.owners++ > 0) continue;
    holders.size = part.size;
    owned_bytes_ += static_cast<std::int64_t>(part.size);
  }
}

void PartStore::remove_owner(const std::set<Part>& parts) {
  const std::lock_guard lock(mutex_);
  for (const Part& part : parts) {
    Holders& holders = holders_.at(part.sha256);
    if (--holders.owners == 0) owned_bytes_ -= static_cast<std::int64_t>(holders.size);
    remove_if_free(part.sha256);
  }
}

void PartStore::remove_if_free(const std::string& sha256) noexcept try {
  const auto found = holders_.find(sha256);
  if (found->second.owners > 0 || found->second.leases > 0) return;
  const std::filesystem::path path = folder_ / sha256;
  holders_.erase(found);
  os::remove_file(path);
} catch (const std::exception& failure) {
  log_exception(failure);  // the next start removes it
}

int PartStore::owner_count(const Part& part) const {
  const std::lock_guard lock(mutex_);
  const auto found = holders_.find(part.sha256);
  return found == holders_.end() ? 0 : found->second.owners;
}

std::vector<Part> PartStore::owned_parts() const {
  const std::lock_guard lock(mutex_);
  std::vector<Part> parts;
  for (const auto& [sha256, holders] : holders_) {
    if (holders.owners > 0) parts.push_back({.sha256 = sha256, .size = holders.size});
  }
  return parts;
}

std::int64_t PartStore::owned_bytes() const {
  const std::lock_guard lock(mutex_);
  return owned_bytes_;
}

void PartStore::remove_unowned_files() {
  const std::lock_guard lock(mutex_);
  if (!std::filesystem::exists(folder_)) return;
  for (const os::FolderEntry& entry : os::list_folder(folder_)) {
    const std::string name = os::to_utf8(entry.path.filename());
    if (is_sha256(name) && !holders_.contains(name)) os::remove_file(entry.path);
  }
}

}  // namespace chartd::server
