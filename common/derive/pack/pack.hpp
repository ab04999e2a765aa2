#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/check/packed_inspection.hpp"
#include "common/check/report.hpp"
#include "common/os/file.hpp"

namespace chartd {

struct PackResult {
  Report report;  ///< of the folder; unless it is ok, nothing is written
  std::vector<std::string> left_out;
};

/// Packs a chart folder without its autosaves and unused files. The same files give the same
/// bytes. Throws os::FileError or UserError if a file cannot be read or written, or changes
/// meanwhile, or if `output` is one of the files to pack. A stop throws Stopped.
PackResult pack_folder(const InspectRequest& folder, const std::filesystem::path& output);

/// The writing alone, for a folder that has passed.
void write_package(const PackedInspection& folder, const std::filesystem::path& output,
                   os::Readers readers);

/// At its end, the source throws a UserError unless it gave the bytes that were inspected.
ByteSource open_as_inspected(const Package& package, const PackageFile& file);

}  // namespace chartd
