#pragma once

#include <vector>

#include "common/check/inspection.hpp"
#include "server/library/catalogue.hpp"

// What the catalogue keeps of an inspection.

namespace chartd::server {

/// Has the id, the music's length and the details.
StoredChart described_chart(const Inspection& inspection);

std::vector<StoredFile> described_files(const Inspection& inspection);

/// A file name that tells charts and revisions apart in a phone's downloads.
std::string download_name(const StoredChart& chart, std::string_view ending);

}  // namespace chartd::server
