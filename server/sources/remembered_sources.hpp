#pragma once

#include <vector>

#include "server/library/data_folder.hpp"
#include "server/sources/source.hpp"

// The sources that the host has added, in a file of the data folder.

namespace chartd::server {

/// A file that cannot be understood is set aside, with a warning.
std::vector<Source> remembered_sources(const DataFolder& folder);

/// Each change is on the disk when it returns. For one thread at a time.
void remember_source(const DataFolder& folder, const Source& source);
void forget_source(const DataFolder& folder, const Source& source);

}  // namespace chartd::server
