#include "common/os/lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "common/os/posix/descriptor.hpp"

namespace chartd::os {

struct FolderLock::State {
  explicit State(const std::filesystem::path& path)
      : folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}

  Descriptor folder;
};

std::optional<FolderLock> FolderLock::try_lock(const std::filesystem::path& folder) {
  auto state = std::make_unique<State>(folder);
  if (!state->folder.is_open()) throw FileError(FileError::Action::open, folder, last_error());
  // Another error means a file system without locks, which is used unlocked.
  if (::flock(state->folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return std::nullopt;
  }
  return FolderLock(std::move(state));
}

FolderLock::FolderLock(std::unique_ptr<State> state) : state_(std::move(state)) {}
FolderLock::FolderLock(FolderLock&& other) noexcept = default;
FolderLock& FolderLock::operator=(FolderLock&& other) noexcept = default;
FolderLock::~FolderLock() = default;

}  // namespace chartd::os
