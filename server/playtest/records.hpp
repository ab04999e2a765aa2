#pragma once

#include <cstdint>
#include <functional>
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

struct VersionRange {
  std::int64_t after = 0;
  std::int64_t up_to = 0;
};

/// The results that those versions have added, in no order. Runs that have none are not read.
void for_each_result(Database& db, const std::string& chart, VersionRange versions,
                     const std::function<void(const NoteResult&)>& visit);

/// Of the results as they were at `version`, by run, line and note: up to `count` that follow
/// `previous`, or else the first ones.
std::vector<NoteResult> results_after(Database& db, const std::string& chart, std::int64_t version,
                                      const std::optional<NoteResult>& previous,
                                      std::int64_t count);
/// The same for the marks as they are now, by position.
std::vector<Mark> marks_after(Database& db, const std::string& chart,
                              const std::optional<Mark>& previous, std::int64_t count);

/// Whether a mark was added or changed by a later version.
bool has_marks_after(Database& db, const std::string& chart, std::int64_t version);
/// Up to `count` of the marks that were written last, by position.
std::vector<Mark> latest_marks(Database& db, const std::string& chart, std::int64_t count);

}  // namespace playtest
}  // namespace chartd::server
