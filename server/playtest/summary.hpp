#pragma once

#include "common/base/json_fields.hpp"
#include "server/playtest/records.hpp"

namespace chartd::server {

/// Where players miss, and whether they hit early or late. docs/http.md gives the JSON, and
/// docs/playtest.md the method. A Bad counts as a miss.
Json playtest_summary(const PlaytestRecords& records, const NoteIndex& notes);

}  // namespace chartd::server
