#pragma once

#include <deque>
#include <optional>

#include "common/time/instants.hpp"

namespace chartd {

/// One ping and its pong.
struct Probe {
  LocalTime sent;
  ServerTime received;
  ServerTime answered;
  LocalTime returned;

  Micros round_trip() const { return (returned - sent) - (answered - received); }
};

/// The server's clock as a straight line over the local one.
struct ClockFit {
  LocalTime at{};
  double offset_us = 0;    ///< server − local, at `at`
  double drift = 0;        ///< the offset's change for each unit of local time
  double corridor_us = 0;  ///< the width of the range of offsets that the probes allow

  double offset_us_at(LocalTime now) const {
    return offset_us + drift * static_cast<double>((now - at).count());
  }
};

/// Estimates the server's clock from probes. Each probe bounds the offset from above and below,
/// and delay only loosens those bounds, so there is no outlier filter. See docs/clock.md.
class ClockEstimator {
 public:
  /// `timer_step` is how coarsely the local clock reads: 1 ms in some browsers.
  explicit ClockEstimator(Micros timer_step = Micros(1)) : timer_step_(timer_step) {}

  enum class Outcome {
    taken,
    ignored,  ///< impossible, or sent before the last step
    stepped,  ///< one of the clocks jumped, and only this probe is kept
  };
  Outcome add(const Probe& probe);

  /// Empty before the first probe.
  const std::optional<ClockFit>& fit() const { return fit_; }

  /// Grows while no probe comes back. Needs a fit.
  Micros error_bound(LocalTime now) const;

  /// After 8 replies, with a corridor of at most 10 ms.
  bool is_ready() const;

  /// The offset is at most, or at least, `offset_us` at local time `at`.
  struct Bound {
    LocalTime at;
    double offset_us;
  };

 private:
  bool has_stepped(const Bound& upper, const Bound& lower) const;

  Micros timer_step_;
  std::deque<Bound> uppers_;
  std::deque<Bound> lowers_;
  std::optional<ClockFit> fit_;
  LocalTime ignore_before_ = LocalTime::min();
  int replies_ = 0;
};

}  // namespace chartd
