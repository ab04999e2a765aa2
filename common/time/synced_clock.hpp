#pragma once

#include <deque>
#include <optional>

#include "common/time/clock_estimator.hpp"

namespace chartd {

/// A device's view of the server's clock: it says when to probe, and turns the estimates into a
/// time that does not run backwards. Make a new one for each epoch.
class SyncedClock {
 public:
  explicit SyncedClock(Micros timer_step = Micros(1)) : estimator_(timer_step) {}

  /// Call on sending a probe. Returns the wait before the next: short during a burst.
  Micros next_probe_delay();
  /// Starts a burst of probes. It is on at first and after a step; call it on waking or rejoining.
  void hurry() { burst_left_ = kBurstProbes; }

  ClockEstimator::Outcome add(const Probe& probe);

  /// The server's time, or nothing before the first reply. Corrections are slewed. It jumps ahead
  /// when over 50 ms behind, and back only when over 1 s ahead, as when the server has slept.
  std::optional<ServerTime> now(LocalTime local) const;

  /// Bounds the error of now(), with what is still to be slewed. Needs a reply.
  Micros error_bound(LocalTime local) const;
  /// The round trip that nine in ten of the recent probes stay under.
  Micros round_trip() const;
  bool is_ready() const { return estimator_.is_ready(); }

  /// The offset that now() uses, before rounding. Needs a reply.
  double offset_us_at(LocalTime local) const;

 private:
  static constexpr int kBurstProbes = 40;

  double unslewed_us(LocalTime local) const;

  ClockEstimator estimator_;
  double lag_us_ = 0;  ///< the shown time minus the new estimate, at the last reply
  std::deque<Micros> round_trips_;
  int burst_left_ = kBurstProbes;
};

}  // namespace chartd
