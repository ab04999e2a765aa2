#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// The only way between text and paths. On Windows, std::filesystem's own conversions do not read or
// write UTF-8.

namespace chartd::os {

std::filesystem::path path_from_utf8(std::string_view text);

/// With the system's own separators, for messages and for libraries that take UTF-8.
std::string to_utf8(const std::filesystem::path& path);

/// With forward slashes, for names in a package and for URLs.
std::string to_generic_utf8(const std::filesystem::path& path);

/// The folder that holds `path`: "." for a bare name.
std::filesystem::path folder_of(const std::filesystem::path& path);

}  // namespace chartd::os
