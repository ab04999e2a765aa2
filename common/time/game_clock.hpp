#pragma once

#include <cstdint>
#include <optional>

#include "common/time/fixed_step_loop.hpp"
#include "common/time/time_service.hpp"
#include "common/time/timeline.hpp"

namespace chartd {

/// What a game needs to run one frame.
struct Frame {
  FrameDelta delta;
  double position = 0;    ///< seconds of the music
  std::int64_t step = 0;  ///< the logic step of `position`
  int steps_due = 0;      ///< how many logic steps to run, ending with `step`
  double rate = 1;
  bool paused = true;
};

/// Drives a TimeService and a FixedStepLoop from a shared timeline. It never sums its own deltas
/// into the position, so nothing drifts.
class GameClock {
 public:
  /// `local_now` and `server_now` are one instant, on the two clocks.
  Frame advance(const Timeline& timeline, LocalTime local_now, ServerTime server_now);

  const TimeService& time() const { return time_; }
  const FixedStepLoop& steps() const { return steps_; }

 private:
  TimeService time_;
  FixedStepLoop steps_;
  std::optional<LocalTime> last_frame_;
};

}  // namespace chartd
