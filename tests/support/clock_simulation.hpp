#pragma once

#include <deque>
#include <functional>

#include "common/time/synced_clock.hpp"
#include "tests/support/network_model.hpp"

namespace chartd::test {

/// A client with an imperfect clock that probes a server over a modelled link, on the real
/// SyncedClock's schedule. Times are true ms since it joined.
class ClockSimulation {
 public:
  ClockSimulation(const NetworkProfile& profile, std::uint64_t seed);

  /// Also gets each probe that the clock gets.
  std::function<void(const Probe&)> on_probe;

  void run_until(double time);
  /// The client stops, and so does its clock. Nothing tells it so.
  void sleep(double duration);

  double now() const { return now_; }
  const SyncedClock& clock() const { return clock_; }
  /// What the client's coarse timer shows.
  LocalTime local_reading() const;
  /// How far an estimate of server − reading is off, in ms. A reading lags by half a timer step on
  /// average, which is part of that offset.
  double error_of(double offset_us) const;
  /// The same for the clock's own estimate; infinite while it has none.
  double error() const;

 private:
  struct Reply {
    double arrival;
    Probe probe;
  };
  double local_ms() const;
  void send_probe();

  NetworkModel network_;
  double drift_;
  double wander_phase_;
  double timer_step_;
  double local_start_;
  SyncedClock clock_;
  std::deque<Reply> in_flight_;
  double now_ = 0;
  double slept_ = 0;
  double next_probe_ = 0;
};

}  // namespace chartd::test
