#include "common/os/file.hpp"

#include <algorithm>

#include "common/os/windows/owner_only.hpp"
#include "common/os/windows/win32.hpp"

namespace chartd::os {
namespace {

using Action = FileError::Action;

HANDLE handle_of(const File& file) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a HANDLE is a number in a pointer's type
  return reinterpret_cast<HANDLE>(file.native_handle());
}

/// One call moves at most this much, since its count has 32 bits.
DWORD chunk_size(std::size_t wanted) {
  constexpr std::size_t kLargestChunk = std::size_t{1} << 30;
  return static_cast<DWORD>(std::min(wanted, kLargestChunk));
}

OVERLAPPED position_at(std::uint64_t offset) {
  const ULARGE_INTEGER halves{.QuadPart = offset};
  OVERLAPPED position{};
  position.Offset = halves.LowPart;
  position.OffsetHigh = halves.HighPart;
  return position;
}

/// A null `position` means the file's own.
std::size_t read_chunk(HANDLE file, const std::filesystem::path& path, std::span<char> buffer,
                       OVERLAPPED* position) {
  DWORD count = 0;
  const DWORD error = retry_while_held([&] {
    return error_unless(
        ::ReadFile(file, buffer.data(), chunk_size(buffer.size()), &count, position));
  });
  if (error == ERROR_HANDLE_EOF || error == ERROR_BROKEN_PIPE) return 0;
  if (error != ERROR_SUCCESS) throw FileError(Action::read, path, windows_error(error));
  return count;
}

std::size_t write_chunk(HANDLE file, const std::filesystem::path& path, std::string_view bytes,
                        OVERLAPPED* position) {
  DWORD count = 0;
  const DWORD error =
      error_unless(::WriteFile(file, bytes.data(), chunk_size(bytes.size()), &count, position));
  if (error != ERROR_SUCCESS) throw FileError(Action::write, path, windows_error(error));
  return count;
}

}  // namespace

bool is_out_of_space(std::error_code code) {
  return code == std::errc::no_space_on_device || code == std::errc::file_too_large;
}

std::optional<File> File::open_if_present(const std::filesystem::path& path) {
  Opened opened = open_with_retries(path, {.access = GENERIC_READ});
  if (is_not_found(opened.error)) return std::nullopt;
  if (!opened.handle.is_open()) throw FileError(Action::open, path, windows_error(opened.error));
  BY_HANDLE_FILE_INFORMATION facts{};
  if (::GetFileInformationByHandle(opened.handle.get(), &facts) &&
      (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    throw FileError(Action::read, path, std::make_error_code(std::errc::is_a_directory));
  }
  return File(reinterpret_cast<Handle>(opened.handle.release()), path);
}

File File::create(const std::filesystem::path& path, Readers readers) {
  std::optional<OwnerOnly> owner_only;
  if (readers == Readers::owner) owner_only.emplace();
  Opened opened = open_once(path, {.access = GENERIC_WRITE,
                                   .disposition = CREATE_NEW,
                                   .flags = FILE_ATTRIBUTE_NORMAL,
                                   .security = owner_only ? owner_only->attributes() : nullptr});
  if (!opened.handle.is_open()) throw FileError(Action::write, path, windows_error(opened.error));
  return {reinterpret_cast<Handle>(opened.handle.release()), path};
}

File::~File() {
  if (handle_ != kClosed) ::CloseHandle(handle_of(*this));
}

std::uint64_t File::size() const {
  if (::GetFileType(handle_of(*this)) != FILE_TYPE_DISK) return 0;
  LARGE_INTEGER size{};
  const DWORD error = error_unless(::GetFileSizeEx(handle_of(*this), &size));
  if (error != ERROR_SUCCESS) throw FileError(Action::read, path_, windows_error(error));
  return static_cast<std::uint64_t>(size.QuadPart);
}

std::size_t File::read_some(std::span<char> buffer) {
  return read_chunk(handle_of(*this), path_, buffer, nullptr);
}

std::size_t File::read_some_at(std::uint64_t offset, std::span<char> buffer) const {
  OVERLAPPED position = position_at(offset);
  return read_chunk(handle_of(*this), path_, buffer, &position);
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) bytes.remove_prefix(write_chunk(handle_of(*this), path_, bytes, nullptr));
}

void File::write_at(std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    OVERLAPPED position = position_at(offset);
    const std::size_t count = write_chunk(handle_of(*this), path_, bytes, &position);
    bytes.remove_prefix(count);
    offset += count;
  }
}

void File::clear() {
  const DWORD error = error_unless(::SetFilePointerEx(handle_of(*this), {}, nullptr, FILE_BEGIN) &&
                                   ::SetEndOfFile(handle_of(*this)));
  if (error != ERROR_SUCCESS) throw FileError(Action::write, path_, windows_error(error));
}

// Windows has no such call. Its cache starts to write within a second by itself.
void File::start_sync() const {}

}  // namespace chartd::os
