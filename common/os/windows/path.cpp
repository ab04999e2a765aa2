#include "common/os/path.hpp"

#include <windows.h>

namespace chartd::os {

bool is_too_long(const std::filesystem::path& path, std::size_t room) {
  // Both numbers count the null at the end.
  return ::GetFullPathNameW(path.c_str(), 0, nullptr, nullptr) + room > MAX_PATH;
}

}  // namespace chartd::os
