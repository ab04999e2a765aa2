#include "common/os/folder.hpp"

#include <sys/stat.h>

#include <chrono>

namespace chartd::os {
namespace {

FolderEntry describe(const std::filesystem::path& path, const struct stat& status, bool is_link) {
  FolderEntry entry{.path = path, .is_link = is_link};
  if (S_ISREG(status.st_mode)) {
    entry.type = FolderEntry::Type::file;
    entry.size = static_cast<std::uint64_t>(status.st_size);
  } else if (S_ISDIR(status.st_mode)) {
    entry.type = FolderEntry::Type::folder;
  }
  const std::chrono::sys_seconds second{std::chrono::seconds(status.st_mtim.tv_sec)};
  entry.written =
      std::chrono::file_clock::from_sys(second) + std::chrono::nanoseconds(status.st_mtim.tv_nsec);
  return entry;
}

}  // namespace

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator item(folder, error); !error && item != end(item);
       item.increment(error)) {
    struct stat status{};
    if (::lstat(item->path().c_str(), &status) != 0) {
      if (errno == ENOENT) continue;
      throw FileError(FileError::Action::read, item->path(), {errno, std::generic_category()});
    }
    const bool is_link = S_ISLNK(status.st_mode);
    struct stat target{};
    if (is_link && ::stat(item->path().c_str(), &target) == 0) status = target;
    entries.push_back(describe(item->path(), status, is_link));
  }
  if (error) throw FileError(FileError::Action::read, folder, error);
  return entries;
}

void remove_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::remove_all(folder, error);
  if (error) throw FileError(FileError::Action::remove, folder, error);
}

}  // namespace chartd::os
