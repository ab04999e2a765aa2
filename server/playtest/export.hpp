#pragma once

#include <string>

#include "common/base/json_fields.hpp"
#include "server/playtest/records.hpp"

namespace chartd::server {

/// Its line, index, type, beat and position.
Json note_place_json(const NoteIndex::Entry& note);
Json marks_json(const PlaytestRecords& records, const NoteIndex& notes);

/// Every record.
std::string playtest_json(const std::string& chart, const PlaytestRecords& records,
                          const NoteIndex& notes);

/// The same for a spreadsheet. A BOM makes Excel read it as UTF-8, and text that would run as a
/// formula gets an apostrophe before it.
std::string playtest_csv(const PlaytestRecords& records, const NoteIndex& notes);

}  // namespace chartd::server
