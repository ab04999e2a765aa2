#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "server/library/data_folder.hpp"

// For a data folder whose catalogue nobody has open.

namespace chartd::server {

/// What SQLite finds wrong with the catalogue, if anything.
std::optional<std::string> find_catalogue_damage(const DataFolder& folder);

struct Rescue {
  std::filesystem::path set_aside_as;
  std::int64_t rows_kept = 0;
};

/// Sets the catalogue aside, and makes a new one with all of its rows that can still be read. Rows
/// may be left whose chart is not listed: see catalogue::remove_orphans().
Rescue rescue_catalogue(const DataFolder& folder);

}  // namespace chartd::server
