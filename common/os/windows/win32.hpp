#pragma once

#include <windows.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

// What the Windows folders share: handles, UTF-16, errors and paths.

namespace chartd::os {

/// A handle that is closed with this object. Both null and INVALID_HANDLE_VALUE mean none.
class OwnedHandle {
 public:
  explicit OwnedHandle(HANDLE handle = nullptr)
      : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  OwnedHandle(OwnedHandle&& other) noexcept : handle_(other.release()) {}
  OwnedHandle& operator=(OwnedHandle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~OwnedHandle() {
    if (is_open()) ::CloseHandle(handle_);
  }

  HANDLE get() const { return handle_; }
  bool is_open() const { return handle_ != nullptr; }
  HANDLE release() { return std::exchange(handle_, nullptr); }

 private:
  HANDLE handle_;
};

/// Both put U+FFFD for what is not valid.
std::wstring to_utf16(std::string_view utf8);
std::string from_utf16(std::wstring_view utf16);

/// Its message is UTF-8, and it compares with std::errc.
std::error_code windows_error(DWORD code);

/// ERROR_SUCCESS if a call succeeded, else the error that it left.
inline DWORD error_unless(bool succeeded) { return succeeded ? ERROR_SUCCESS : ::GetLastError(); }

inline bool is_not_found(DWORD error) {
  return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
}

/// The absolute path, in the form that Windows takes at any length.
std::wstring long_path(const std::filesystem::path& path);

/// Repeats `attempt`, for up to two seconds, while its error is one that another program causes by
/// holding the file. Virus scanners hold every new file for a moment. Returns the last error.
DWORD retry_while_held(const std::function<DWORD()>& attempt);

/// In UTF-16 units, for a path in the form that long_path() gives.
constexpr DWORD kLongestPath = 32'767;

constexpr DWORD kShareEverything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

struct OpenRequest {
  DWORD access = 0;
  DWORD sharing = kShareEverything;
  DWORD disposition = OPEN_EXISTING;
  DWORD flags = FILE_FLAG_BACKUP_SEMANTICS;  ///< without this one, a folder cannot be opened
  SECURITY_ATTRIBUTES* security = nullptr;
};

struct Opened {
  OwnedHandle handle;
  DWORD error = ERROR_SUCCESS;
};

Opened open_once(const std::filesystem::path& path, const OpenRequest& request);
Opened open_with_retries(const std::filesystem::path& path, const OpenRequest& request);

}  // namespace chartd::os
