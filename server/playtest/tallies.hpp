#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "common/base/json_fields.hpp"
#include "server/playtest/records.hpp"
#include "server/playtest/running_median.hpp"

// The sums that the summary of one revision and that of a series share. A Bad counts as a miss.

namespace chartd::server {

/// Results under further names still count for the notes.
inline constexpr std::size_t kMostPlayers = 1000;
/// A player counts for the offset advice with this many timed hits.
inline constexpr std::size_t kFewestHitsForAdvice = 5;

struct NoteTally {
  void add(const NoteResult& result) {
    ++attempts;
    if (result.breaks_combo()) ++misses;
  }
  NoteTally& operator+=(const NoteTally& other) {
    attempts += other.attempts;
    misses += other.misses;
    return *this;
  }
  /// One attempt is added, so that three misses of four rank above one of one.
  double hardness() const { return misses / (attempts + 1.0); }

  int attempts = 0;
  int misses = 0;
};

/// Whether its error tells how early or late the player was.
bool is_timed_hit(const NoteResult& result, const NoteIndex::Entry& note);

struct PlayerTally {
  static constexpr std::size_t kHistogramBins = 22;

  void add(const NoteResult& result, const NoteIndex::Entry& note);
  Json to_json(const std::string& name) const;

  std::set<std::string> runs;
  std::map<std::string, int> grades{{"perfect", 0}, {"good", 0}, {"bad", 0}, {"miss", 0}};
  std::array<int, kHistogramBins> histogram{};
  RunningMedian errors_ms;  ///< of timed hits, in real time
};

// `tallies` has one for each of the index's entries, and a note is an index into both.

Json heat_map_json(std::span<const NoteTally> tallies, const NoteIndex& notes);

/// Up to `count` of the missed ones among `candidates`, the hardest first.
std::vector<std::size_t> hardest_notes(std::vector<std::size_t> candidates, std::size_t count,
                                       std::span<const NoteTally> tallies, const NoteIndex& notes);
Json missed_notes_json(const std::vector<std::size_t>& listed, std::span<const NoteTally> tallies,
                       const NoteIndex& notes);
/// Of the whole song.
Json hardest_json(std::span<const NoteTally> tallies, const NoteIndex& notes);

/// Of two middle values, their mean. There must be a value.
double median_of(std::vector<double> values);

/// From each counted player's median error in song time. Empty unless there are two, and all lean
/// one way. Late hits mean that the notes come before the music, and a larger offset delays them.
std::optional<double> offset_change_ms(const std::vector<double>& medians_ms);
Json suggested_offset_json(std::optional<double> change_ms, const NoteIndex& notes);

}  // namespace chartd::server
