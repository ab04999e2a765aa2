#include "common/os/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/posix/descriptor.hpp"

namespace chartd::os {
namespace {

using Action = FileError::Action;

int descriptor_of(const File& file) { return static_cast<int>(file.native_handle()); }

}  // namespace

bool is_out_of_space(std::error_code code) {
  return code == std::errc::no_space_on_device || code == std::errc::file_too_large ||
         code == std::error_condition(EDQUOT, std::generic_category());
}

std::optional<File> File::open_if_present(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0 && errno == ENOENT) return std::nullopt;
  if (descriptor < 0) throw FileError(Action::open, path, last_error());
  File file(descriptor, path);
  struct stat status{};
  if (::fstat(descriptor, &status) != 0) throw FileError(Action::open, path, last_error());
  if (S_ISDIR(status.st_mode)) {
    throw FileError(Action::read, path, std::make_error_code(std::errc::is_a_directory));
  }
  return file;
}

File File::create(const std::filesystem::path& path, Readers readers) {
  const mode_t mode = readers == Readers::owner ? 0600 : 0666;
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0) throw FileError(Action::write, path, last_error());
  return {descriptor, path};
}

File::~File() {
  if (handle_ != kClosed) ::close(descriptor_of(*this));
}

std::uint64_t File::size() const {
  struct stat status{};
  if (::fstat(descriptor_of(*this), &status) != 0) {
    throw FileError(Action::read, path_, last_error());
  }
  return static_cast<std::uint64_t>(status.st_size);
}

std::size_t File::read_some(std::span<char> buffer) {
  const ssize_t count =
      uninterrupted([&] { return ::read(descriptor_of(*this), buffer.data(), buffer.size()); });
  if (count < 0) throw FileError(Action::read, path_, last_error());
  return static_cast<std::size_t>(count);
}

std::size_t File::read_some_at(std::uint64_t offset, std::span<char> buffer) const {
  const ssize_t count = uninterrupted([&] {
    return ::pread(descriptor_of(*this), buffer.data(), buffer.size(), static_cast<off_t>(offset));
  });
  if (count < 0) throw FileError(Action::read, path_, last_error());
  return static_cast<std::size_t>(count);
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        uninterrupted([&] { return ::write(descriptor_of(*this), bytes.data(), bytes.size()); });
    if (count < 0) throw FileError(Action::write, path_, last_error());
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void File::write_at(std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = uninterrupted([&] {
      return ::pwrite(descriptor_of(*this), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    });
    if (count < 0) throw FileError(Action::write, path_, last_error());
    bytes.remove_prefix(static_cast<std::size_t>(count));
    offset += static_cast<std::uint64_t>(count);
  }
}

void File::clear() {
  if (::ftruncate(descriptor_of(*this), 0) != 0 || ::lseek(descriptor_of(*this), 0, SEEK_SET) < 0) {
    throw FileError(Action::write, path_, last_error());
  }
}

void File::start_sync() const {
  ::sync_file_range(descriptor_of(*this), 0, 0, SYNC_FILE_RANGE_WRITE);
}

}  // namespace chartd::os
