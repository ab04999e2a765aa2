#include "common/os/lock.hpp"

#include "common/os/windows/win32.hpp"

namespace chartd::os {

/// Windows cannot lock a folder, so the lock is a hidden file in it that nobody else may open.
/// Windows deletes that file when the process ends, however it ends.
struct FolderLock::State {
  OwnedHandle file;
};

std::optional<FolderLock> FolderLock::try_lock(const std::filesystem::path& folder) {
  Opened opened =
      open_once(folder / ".lock", {.access = GENERIC_WRITE | DELETE,
                                   .sharing = 0,
                                   .disposition = OPEN_ALWAYS,
                                   .flags = FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE});
  if (opened.error == ERROR_SHARING_VIOLATION) return std::nullopt;
  if (!opened.handle.is_open()) {
    throw FileError(FileError::Action::open, folder, windows_error(opened.error));
  }
  return FolderLock(std::make_unique<State>(State{.file = std::move(opened.handle)}));
}

FolderLock::FolderLock(std::unique_ptr<State> state) : state_(std::move(state)) {}
FolderLock::FolderLock(FolderLock&& other) noexcept = default;
FolderLock& FolderLock::operator=(FolderLock&& other) noexcept = default;
FolderLock::~FolderLock() = default;

}  // namespace chartd::os
