#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/alignment/onsets.hpp"

// A lag is how much later the music's attacks come than the notes. Times are music time.

namespace chartd {

/// The lag in one stretch of the song.
struct LagPoint {
  double music_time = 0;
  double lag_ms = 0;
  double clarity = 0;  ///< how far the match stands above chance, in standard deviations
};

/// Where the lag moves. If it does so in several places, this is the largest jump.
struct Drift {
  double start_time = 0;
  double end_time = 0;
  double change_ms = 0;
  /// In seconds a second. Empty for a jump, which lies somewhere between the two times.
  std::optional<double> slope;
};

/// How a chart's notes lie against its music.
struct Timing {
  double lag_ms = 0;      ///< under a drift, the median of the points
  double confidence = 0;  ///< from 0 to 1
  /// Another lag that fits about as well, since a song's attacks repeat with its beat.
  std::optional<double> other_lag_ms;
  std::vector<LagPoint> points;  ///< by time; stretches with no clear match are left out
  Drift drift;
};

/// `note_times` may be in any order, and may repeat. Empty if there is no clear answer.
std::optional<Timing> measure_timing(const Onsets& onsets, std::span<const double> note_times);

}  // namespace chartd
