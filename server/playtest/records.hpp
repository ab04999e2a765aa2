#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/protocol/errors.hpp"
#include "server/library/database.hpp"
#include "server/playtest/note_index.hpp"

namespace chartd::server {

/// How one player did on one note, in one pass through it.
struct NoteResult {
  std::string run;
  std::string player;
  std::int64_t line = 0;
  std::int64_t note = 0;
  std::string grade;               ///< perfect, good, bad or miss
  std::optional<double> error_ms;  ///< real time; negative is early
  double rate = 1;
  std::int64_t recorded_at = 0;  ///< Unix seconds

  bool breaks_combo() const { return grade == "bad" || grade == "miss"; }
};

/// A place that a player has pointed at.
struct Mark {
  std::string id;
  std::string player;
  double position = 0;  ///< seconds of the music
  std::string comment;
  std::int64_t recorded_at = 0;
};

struct PlaytestRecords {
  std::vector<NoteResult> results;  ///< by run, line and note
  std::vector<Mark> marks;          ///< by position
};

/// The body of a request. One bad entry refuses all of it.
Outcome<std::vector<NoteResult>> decode_results(std::string_view body, const NoteIndex& notes);
Outcome<Mark> decode_mark(std::string_view body, double max_position);

namespace playtest {

/// Returns how many were new: a run has one result for a note, the first.
int add_results(Database& db, const std::string& chart, const std::vector<NoteResult>& results);
/// A mark that is known only takes the new comment.
void put_mark(Database& db, const std::string& chart, const Mark& mark);

/// Rises with each write that changes the chart's records; 0 while it has none.
std::int64_t version(Database& db, const std::string& chart);
/// Results and marks together, from a kept total.
std::int64_t count(Database& db, const std::string& chart);
PlaytestRecords records(Database& db, const std::string& chart);

}  // namespace playtest
}  // namespace chartd::server
