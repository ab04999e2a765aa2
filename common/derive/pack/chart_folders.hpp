#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

// What a watched folder holds. Folders come and go during a save, so one that cannot be listed
// counts as empty.

namespace chartd {

struct FileStamp {
  std::uint64_t size = 0;
  std::filesystem::file_time_type written;

  bool operator==(const FileStamp&) const = default;
};

/// By the file's path within its chart folder, in UTF-8 with forward slashes.
using FileStamps = std::map<std::string, FileStamp>;

/// The root if it looks as much like a chart folder as any folder in it, else those folders.
std::vector<std::filesystem::path> chart_folders(const std::filesystem::path& root);

/// All files at any depth, but for hidden ones, autosaves, and the litter of Windows and macOS.
FileStamps stamps_of(const std::filesystem::path& chart_folder);

}  // namespace chartd
