#include "common/os/windows/win32.hpp"

#include <array>
#include <chrono>
#include <thread>

namespace chartd::os {
namespace {

/// ERROR_DISK_QUOTA_EXCEEDED, which mingw's headers lack.
constexpr int kDiskQuotaExceeded = 1295;

/// As std::system_category(), whose messages are in the local code page.
class WindowsCategory : public std::error_category {
 public:
  const char* name() const noexcept override { return "windows"; }

  std::string message(int code) const override {
    constexpr std::size_t kLongestMessage = 512;
    std::array<wchar_t, kLongestMessage> buffer{};
    const DWORD length = ::FormatMessageW(
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
        nullptr, code, 0, buffer.data(), buffer.size(), nullptr);
    if (length == 0) return "Windows error " + std::to_string(code);
    // It will stand inside a sentence.
    const std::wstring_view text(buffer.data(), length);
    return from_utf16(text.substr(0, text.find_last_not_of(L" .。") + 1));
  }

  std::error_condition default_error_condition(int code) const noexcept override {
    switch (code) {
      case ERROR_FILE_NOT_FOUND:
      case ERROR_PATH_NOT_FOUND: return std::errc::no_such_file_or_directory;
      case ERROR_FILE_EXISTS:
      case ERROR_ALREADY_EXISTS: return std::errc::file_exists;
      case ERROR_SHARING_VIOLATION:
      case ERROR_LOCK_VIOLATION: return std::errc::device_or_resource_busy;
      case ERROR_DIRECTORY: return std::errc::not_a_directory;
      case ERROR_DISK_FULL:
      case ERROR_HANDLE_DISK_FULL:
      case kDiskQuotaExceeded: return std::errc::no_space_on_device;
      case ERROR_FILE_TOO_LARGE: return std::errc::file_too_large;
      default: return std::system_category().default_error_condition(code);
    }
  }
};

bool may_be_held(DWORD error) {
  // Access is denied to a file that awaits its deletion, and to a rename over an open file.
  return error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION ||
         error == ERROR_ACCESS_DENIED;
}

}  // namespace

std::wstring to_utf16(std::string_view utf8) {
  std::wstring text(utf8.size(), L'\0');
  text.resize(::MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()),
                                    text.data(), static_cast<int>(text.size())));
  return text;
}

std::string from_utf16(std::wstring_view utf16) {
  constexpr std::size_t kMostBytesPerUnit = 3;
  std::string text(kMostBytesPerUnit * utf16.size(), '\0');
  text.resize(::WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()),
                                    text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

std::error_code windows_error(DWORD code) {
  static const WindowsCategory category;
  return {static_cast<int>(code), category};
}

std::wstring long_path(const std::filesystem::path& path) {
  std::wstring full(::GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(
      ::GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  const bool needs_no_prefix =
      full.empty() || full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)");
  if (needs_no_prefix) return full;
  const bool is_on_network = full.starts_with(LR"(\\)");
  return is_on_network ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

DWORD retry_while_held(const std::function<DWORD()>& attempt) {
  constexpr std::chrono::seconds kTimeout(2);
  constexpr std::chrono::milliseconds kInterval(10);
  const auto deadline = std::chrono::steady_clock::now() + kTimeout;
  DWORD error = attempt();
  while (may_be_held(error) && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(kInterval);
    error = attempt();
  }
  return error;
}

Opened open_once(const std::filesystem::path& path, const OpenRequest& request) {
  const std::wstring name = long_path(path);
  HANDLE handle = ::CreateFileW(name.c_str(), request.access, request.sharing, request.security,
                                request.disposition, request.flags, nullptr);
  const DWORD error = error_unless(handle != INVALID_HANDLE_VALUE);
  return {.handle = OwnedHandle(handle), .error = error};
}

Opened open_with_retries(const std::filesystem::path& path, const OpenRequest& request) {
  Opened opened;
  retry_while_held([&] {
    opened = open_once(path, request);
    return opened.error;
  });
  return opened;
}

}  // namespace chartd::os
