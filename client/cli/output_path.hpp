#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "client/cli/command.hpp"

namespace chartd::cli {

/// A required -o or --output.
Argument output_argument(std::string* output);

/// Such as "Wrote test.pez (2.1 MiB)".
Text wrote_file(const std::string& name, std::uint64_t bytes);

/// Where to write a file that the user has named: the file itself, or the one that it links to.
/// Throws UserError for a folder, or if the file's folder is missing. It also refuses a device or a
/// pipe, since an output is renamed into place and would replace it.
std::filesystem::path output_path(const std::string& given);

}  // namespace chartd::cli
