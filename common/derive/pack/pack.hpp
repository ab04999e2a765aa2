#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/check/inspection.hpp"

namespace chartd {

struct PackResult {
  Inspection folder;  ///< with errors, nothing is written
  std::vector<std::string> left_out;
};

/// Packs a chart folder without its autosaves and unused files. The same files give the same
/// bytes. Throws std::runtime_error if a file cannot be read or written, or changes meanwhile,
/// or if `output` is one of the files to pack.
PackResult pack_folder(const InspectRequest& folder, const std::filesystem::path& output);

}  // namespace chartd
