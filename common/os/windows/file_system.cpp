#include "common/os/file_system.hpp"

#include <cstddef>
#include <cstring>
#include <vector>

#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"
#include "common/os/windows/win32.hpp"

namespace chartd::os {
namespace {

namespace fs = std::filesystem;

DWORD move_file(const fs::path& from, const fs::path& to, DWORD flags = 0) {
  const std::wstring old_name = long_path(from);
  const std::wstring new_name = long_path(to);
  return error_unless(
      ::MoveFileExW(old_name.c_str(), new_name.c_str(), flags | MOVEFILE_WRITE_THROUGH));
}

/// Replaces an open file in one step. Only NTFS can, from Windows 10 1709 on.
bool replace_as_posix_does(const fs::path& from, const fs::path& to) {
  // mingw's headers lack these: FileRenameInfoEx, and its flags.
  constexpr auto kRenameWithFlags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD kReplaceIfExists = 1;
  constexpr DWORD kPosixSemantics = 2;
  struct Request {
    DWORD flags;
    HANDLE root_folder;
    DWORD name_bytes;
    wchar_t name_start;  ///< the name runs on past the struct
  };

  const Opened source = open_once(from, {.access = DELETE});
  if (!source.handle.is_open()) return false;
  const std::wstring name = long_path(to);
  const Request request{.flags = kReplaceIfExists | kPosixSemantics,
                        .name_bytes = static_cast<DWORD>(name.size() * sizeof(wchar_t))};
  std::vector<std::byte> bytes(sizeof request + request.name_bytes);
  std::memcpy(bytes.data(), &request, offsetof(Request, name_start));
  std::memcpy(bytes.data() + offsetof(Request, name_start), name.data(), request.name_bytes);
  return ::SetFileInformationByHandle(source.handle.get(), kRenameWithFlags, bytes.data(),
                                      static_cast<DWORD>(bytes.size()));
}

/// Replaces an open file in two steps: an open file can be renamed, though not replaced.
DWORD replace_by_moving_aside(const fs::path& from, const fs::path& to) {
  const TempPath aside(folder_of(to));
  DWORD error = move_file(to, aside.path());
  if (error != ERROR_SUCCESS) return error;
  error = move_file(from, to);
  if (error != ERROR_SUCCESS) move_file(aside.path(), to);
  return error;
}

bool is_writable_file(const fs::path& path) {
  const DWORD attributes = ::GetFileAttributesW(long_path(path).c_str());
  return (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) == 0;
}

DWORD try_rename(const fs::path& from, const fs::path& to) {
  const DWORD error = move_file(from, to, MOVEFILE_REPLACE_EXISTING);
  const bool target_may_be_open = error == ERROR_ACCESS_DENIED && is_writable_file(to);
  if (!target_may_be_open) return error;
  return replace_as_posix_does(from, to) ? ERROR_SUCCESS : replace_by_moving_aside(from, to);
}

/// A deleted file can keep its name until its last reader has closed it. So an open file first
/// moves away: to the temporary folder if that is on its drive, else to another name in its own.
DWORD remove_open_file(const fs::path& path) {
  std::error_code no_temp_folder;
  DWORD error = ERROR_SUCCESS;
  for (const fs::path& folder : {fs::temp_directory_path(no_temp_folder), folder_of(path)}) {
    if (folder.empty()) continue;
    const fs::path aside = TempPath(folder).path();
    error = move_file(path, aside);
    if (error == ERROR_SUCCESS) return error_unless(::DeleteFileW(long_path(aside).c_str()));
  }
  return error;
}

DWORD try_remove(const fs::path& path) {
  // This open succeeds only if nobody else has the file open, and its close deletes the file.
  const DWORD error =
      open_once(path, {.access = DELETE,
                       .sharing = 0,
                       .flags = FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT})
          .error;
  return error == ERROR_SHARING_VIOLATION ? remove_open_file(path) : error;
}

}  // namespace

void rename_file(const fs::path& from, const fs::path& to) {
  const DWORD error = retry_while_held([&] { return try_rename(from, to); });
  if (error != ERROR_SUCCESS) throw FileError(FileError::Action::write, to, windows_error(error));
}

void remove_file(const fs::path& path) {
  const DWORD error = retry_while_held([&] { return try_remove(path); });
  if (error != ERROR_SUCCESS && !is_not_found(error)) {
    throw FileError(FileError::Action::remove, path, windows_error(error));
  }
}

void sync_file(const fs::path& path) {
  const Opened file = open_with_retries(path, {.access = GENERIC_WRITE});
  const DWORD error =
      file.handle.is_open() ? error_unless(::FlushFileBuffers(file.handle.get())) : file.error;
  if (error != ERROR_SUCCESS) throw FileError(FileError::Action::write, path, windows_error(error));
}

void sync_folder(const fs::path& path) {
  const Opened folder = open_once(path, {.access = FILE_ADD_FILE});
  if (is_not_found(folder.error)) {
    throw FileError(FileError::Action::write, path, windows_error(folder.error));
  }
  // Not every file system flushes a folder. A rename is written through in any case.
  if (folder.handle.is_open()) ::FlushFileBuffers(folder.handle.get());
}

}  // namespace chartd::os
