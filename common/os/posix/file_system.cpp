#include "common/os/file_system.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "common/os/posix/descriptor.hpp"

namespace chartd::os {

void rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) {
    throw FileError(FileError::Action::write, to, last_error());
  }
}

void remove_file(const std::filesystem::path& path) {
  if (::unlink(path.c_str()) != 0 && errno != ENOENT) {
    throw FileError(FileError::Action::remove, path, last_error());
  }
}

void sync_file(const std::filesystem::path& path) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file.is_open() || ::fsync(file.get()) != 0) {
    throw FileError(FileError::Action::write, path, last_error());
  }
}

void sync_folder(const std::filesystem::path& path) {
  const Descriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // A folder that Windows shares with WSL or Docker cannot be synced, and says EINVAL.
  if (!folder.is_open() || (::fsync(folder.get()) != 0 && errno != EINVAL)) {
    throw FileError(FileError::Action::write, path, last_error());
  }
}

}  // namespace chartd::os
