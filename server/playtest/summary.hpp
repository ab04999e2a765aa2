#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "common/base/json_fields.hpp"
#include "server/playtest/marks.hpp"
#include "server/playtest/records.hpp"
#include "server/playtest/running_median.hpp"

namespace chartd::server {

struct NoteTally {
  int attempts = 0;
  int misses = 0;
};

struct PlayerTally {
  static constexpr std::size_t kHistogramBins = 22;

  std::set<std::string> runs;
  std::map<std::string, int> grades{{"perfect", 0}, {"good", 0}, {"bad", 0}, {"miss", 0}};
  std::array<int, kHistogramBins> histogram{};
  RunningMedian errors_ms;       ///< of hits, in real time
  RunningMedian song_errors_ms;  ///< the same, times the rate
};

/// Where players miss, and whether they hit early or late. It takes results one at a time, in any
/// order. docs/http.md gives the JSON, and docs/playtest.md the method. A Bad counts as a miss.
class PlaytestSummary {
 public:
  /// Results under further names still count for the notes.
  static constexpr std::size_t kMostPlayers = 1000;

  explicit PlaytestSummary(NoteIndex notes) : notes_(std::move(notes)) {}
  PlaytestSummary(const PlaytestSummary&) = delete;
  PlaytestSummary& operator=(const PlaytestSummary&) = delete;

  void add(const NoteResult& result);
  std::int64_t result_count() const { return result_count_; }

  Json to_json(const std::vector<Mark>& marks) const;

 private:
  NoteIndex notes_;
  std::int64_t result_count_ = 0;
  std::set<std::string> runs_;
  std::map<const NoteIndex::Entry*, NoteTally> by_note_;  ///< the keys point into `notes_`
  std::map<std::string, PlayerTally> by_player_;
};

}  // namespace chartd::server
