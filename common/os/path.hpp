#pragma once

#include <cstddef>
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

/// Whether the full path, with `room` more characters, passes Windows's limit of 259. Past that,
/// std::filesystem takes a file for absent, so refuse a user's path that does. The functions of
/// this folder work at any length.
bool is_too_long(const std::filesystem::path& path, std::size_t room = 0);

}  // namespace chartd::os
