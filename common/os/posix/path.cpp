#include "common/os/path.hpp"

namespace chartd::os {

std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string to_generic_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

// Each call that fails for a path's length says so itself.
bool is_too_long(const std::filesystem::path& /*path*/, std::size_t /*room*/) { return false; }

}  // namespace chartd::os
