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

inline constexpr double kHighestRate = 100;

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
  std::int64_t version = 0;      ///< of the write that added it
  std::optional<std::string> device;
  std::optional<bool> calibrated;

  bool breaks_combo() const { return grade == "bad" || grade == "miss"; }
};

/// The body of a request. One bad entry refuses all of it.
Outcome<std::vector<NoteResult>> decode_results(std::string_view body, const NoteIndex& notes);

namespace playtest {

/// Returns how many were new: a run has one result for a note, the first.
int add_results(Database& db, const std::string& chart, const std::vector<NoteResult>& results);

/// Rises with each write that changes the chart's records; 0 while it has none.
std::int64_t version(Database& db, const std::string& chart);
/// Records of all kinds, from a kept total.
std::int64_t count(Database& db, const std::string& chart);

/// A revision that has results.
struct PlayedChart {
  std::int64_t number = 0;  ///< as in StoredChart
  std::string id;
  std::int64_t revision = 0;
  std::int64_t version = 0;
};

/// The newest first.
std::vector<PlayedChart> played_charts(Database& db, const std::string& series);
/// Of any kind, in any of its revisions.
bool series_has_records(Database& db, const std::string& series);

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

}  // namespace playtest
}  // namespace chartd::server
