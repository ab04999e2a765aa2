#pragma once

#include <filesystem>
#include <string>

namespace chartd::cli {

/// Where to write a file that the user has named: the file itself, or the one that it links to.
/// Outputs are renamed into place, which would destroy a device or a pipe, so that throws
/// std::runtime_error, as does a folder or a place in no folder.
std::filesystem::path output_path(const std::string& given);

}  // namespace chartd::cli
