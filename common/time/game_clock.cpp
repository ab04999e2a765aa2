#include "common/time/game_clock.hpp"

#include <algorithm>

namespace chartd {

Frame GameClock::advance(const Timeline& timeline, LocalTime local_now, ServerTime server_now) {
  const Segment& segment = timeline.segment_at(server_now);
  const double position = segment.position_at(server_now);
  const double real_dt = std::max(0.0, to_seconds(local_now - last_frame_.value_or(local_now)));
  last_frame_ = local_now;
  time_.set_time_scale(segment.rate);
  time_.set_paused(segment.paused);
  const FrameDelta delta = time_.follow(real_dt, position).value_or(FrameDelta{});
  const int steps_due = steps_.advance_to(position);
  return {.delta = delta,
          .position = position,
          .step = steps_.step(),
          .steps_due = steps_due,
          .rate = segment.rate,
          .paused = segment.paused};
}

}  // namespace chartd
