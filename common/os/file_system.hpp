#pragma once

#include <filesystem>

#include "common/os/file_error.hpp"

// Changes to names. Each works on a file that a File has open, and tries again for a moment where
// another program holds the file. Failures throw FileError.

namespace chartd::os {

/// Moves a file within one file system, and replaces what `to` names.
void rename_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// A file that is absent is no failure.
void remove_file(const std::filesystem::path& path);

/// Returns when the file's bytes are on the disk.
void sync_file(const std::filesystem::path& path);

/// Returns when the folder's names are on the disk.
void sync_folder(const std::filesystem::path& path);

}  // namespace chartd::os
