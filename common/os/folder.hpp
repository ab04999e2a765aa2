#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "common/os/file_error.hpp"

// Use these in place of std::filesystem's. On Windows, that gives times in whole seconds, sees no
// link, and lists no folder whose path is too long. Failures throw FileError.

namespace chartd::os {

/// A name in a folder. For a link, the type, size and time are those of its target.
struct FolderEntry {
  enum class Type { file, folder, other };

  std::filesystem::path path;  ///< the folder as it was given, then the name
  Type type = Type::other;
  bool is_link = false;
  std::uint64_t size = 0;
  std::filesystem::file_time_type written;
};

/// The entries in no order. One that vanishes meanwhile may be left out.
std::vector<FolderEntry> list_folder(const std::filesystem::path& folder);

/// Removes a folder with all that it holds, open files too. One that is absent is no failure.
void remove_folder(const std::filesystem::path& folder);

}  // namespace chartd::os
