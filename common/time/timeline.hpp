#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/time/instants.hpp"

namespace chartd {

/// A section that repeats, in seconds of the music.
struct Loop {
  double start = 0;
  double end = 0;

  bool operator==(const Loop&) const = default;
};

/// How the song runs from `at` until the next segment.
struct Segment {
  ServerTime at{};
  std::optional<std::string> chart;
  double position = 0;  ///< seconds of the music at `at`; negative during a count-in
  double rate = 1;
  bool paused = true;
  std::optional<Loop> loop;
  std::optional<double> stop_at;       ///< the music's end
  std::optional<double> run_up_until;  ///< the position at which a run-up or count-in is over
  std::string action;                  ///< what made this segment, such as "pause" or "chart"
  std::string by;                      ///< who did it; empty for the server itself
  bool by_host = false;                ///< whether the host did it, which a name cannot prove
  /// How often the song had been sent back on purpose by `at`: by a seek, a loop, a new start or
  /// another chart. A score belongs to one pass. It counts from 0 in each epoch.
  std::int64_t pass = 0;

  /// The position if there were no loop and no end.
  double unbounded_position_at(ServerTime now) const;
  double position_at(ServerTime now) const;
  /// `pass`, and one more for each time that the loop has come round since `at`.
  std::int64_t pass_at(ServerTime now) const;
  /// Whether the position has reached the music's end.
  bool has_ended(ServerTime now) const;

  bool operator==(const Segment&) const = default;
};

/// A room's whole shared state: the segment in force and all that are scheduled, in order.
struct Timeline {
  std::string epoch;  ///< changes when the server restarts, and with it the clock
  std::int64_t sequence = 0;
  std::vector<Segment> segments{Segment{}};  ///< never empty

  /// The last segment that has begun, else the first.
  const Segment& segment_at(ServerTime now) const;
  double position_at(ServerTime now) const { return segment_at(now).position_at(now); }

  /// Takes a later message of the same room. Segments that it has dropped are kept while they
  /// are in force at `now`, since this device's clock may be a little behind the server's.
  /// False, with no change, for a lower sequence of the same epoch. If that message arrived in
  /// order, the room was made again: assign it instead.
  bool update(Timeline newer, ServerTime now);

  /// Drops the segments that are over.
  void prune(ServerTime now);

  bool operator==(const Timeline&) const = default;
};

}  // namespace chartd
