#include "common/os/path.hpp"

#include "common/os/windows/win32.hpp"

namespace chartd::os {

// std::filesystem's own conversions throw on what is not valid Unicode.
std::filesystem::path path_from_utf8(std::string_view text) { return to_utf16(text); }

std::string to_utf8(const std::filesystem::path& path) { return from_utf16(path.native()); }

std::string to_generic_utf8(const std::filesystem::path& path) {
  return from_utf16(path.generic_wstring());
}

bool is_too_long(const std::filesystem::path& path, std::size_t room) {
  // Both numbers count the null at the end.
  return ::GetFullPathNameW(path.c_str(), 0, nullptr, nullptr) + room > MAX_PATH;
}

}  // namespace chartd::os
