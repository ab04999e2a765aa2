#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/playtest/marks.hpp"
#include "server/playtest/tallies.hpp"

namespace chartd::server {

/// Where players miss in one revision, and whether they hit early or late. It knows players by
/// their names, and takes results one at a time, in any order. docs/http.md gives the JSON.
class PlaytestSummary {
 public:
  explicit PlaytestSummary(NoteIndex notes)
      : notes_(std::move(notes)), by_note_(notes_.entries.size()) {}

  void add(const NoteResult& result);
  std::int64_t result_count() const { return result_count_; }

  Json to_json(const std::vector<Mark>& marks) const;

 private:
  struct Player {
    PlayerTally tally;
    RunningMedian song_errors_ms;  ///< the errors, times the rate
  };

  NoteIndex notes_;
  std::vector<NoteTally> by_note_;
  std::int64_t result_count_ = 0;
  std::set<std::string> runs_;
  std::map<std::string, Player> by_player_;
};

}  // namespace chartd::server
