#include "common/os/file.hpp"

namespace chartd::os {

File File::open(const std::filesystem::path& path) {
  std::optional<File> file = open_if_present(path);
  if (file) return std::move(*file);
  throw FileError(FileError::Action::open, path,
                  std::make_error_code(std::errc::no_such_file_or_directory));
}

std::string File::read_at(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  while (filled < count) {
    const std::size_t added = read_some_at(offset + filled, std::span(bytes).subspan(filled));
    if (added == 0) break;
    filled += added;
  }
  bytes.resize(filled);
  return bytes;
}

// Reads to the end, because a pipe and a file under /proc have no size.
std::string read_file(const std::filesystem::path& path) {
  constexpr std::size_t kSpareBytes = 4096;
  File file = File::open(path);
  std::string bytes(file.size() + kSpareBytes, '\0');
  std::size_t filled = 0;
  while (const std::size_t added = file.read_some(std::span(bytes).subspan(filled))) {
    filled += added;
    if (filled == bytes.size()) bytes.resize(2 * filled);
  }
  bytes.resize(filled);
  return bytes;
}

}  // namespace chartd::os
