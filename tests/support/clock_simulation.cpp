#include "tests/support/clock_simulation.hpp"

#include <cmath>
#include <numbers>

namespace chartd::test {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kWanderPeriodMs = 600'000;
constexpr double kServerWorkMs = 0.02;

Micros::rep micros(double ms) { return std::llround(ms * 1000); }

}  // namespace

ClockSimulation::ClockSimulation(const NetworkProfile& profile, std::uint64_t seed)
    : network_(profile, seed),
      drift_(network_.uniform(-100e-6, 100e-6)),
      wander_phase_(network_.uniform(0, kTurn)),
      timer_step_(seed % 2 == 0 ? 0.1 : 1),
      local_start_(network_.uniform(0, 1e8)),
      clock_(Micros(micros(timer_step_))) {}

double ClockSimulation::local_ms() const {
  const double awake = now_ - slept_;
  const double wander =
      2e-6 * kWanderPeriodMs / kTurn * std::sin(kTurn * awake / kWanderPeriodMs + wander_phase_);
  return local_start_ + awake * (1 + drift_) + wander;
}

LocalTime ClockSimulation::local_reading() const {
  return local_time(micros(std::floor(local_ms() / timer_step_) * timer_step_));
}

void ClockSimulation::send_probe() {
  const double received = network_.arrival(Direction::up, now_);
  const double answered = received + kServerWorkMs;
  in_flight_.push_back(
      {network_.arrival(Direction::down, answered),
       {local_reading(), server_time(micros(received)), server_time(micros(answered))}});
  // A timer fires a little late, so probes do not keep one phase against the timer's steps.
  next_probe_ = now_ + to_seconds(clock_.next_probe_delay()) * 1000 + network_.uniform(0, 1);
}

void ClockSimulation::run_until(double time) {
  while (true) {
    const bool is_reply_next = !in_flight_.empty() && in_flight_.front().arrival <= next_probe_;
    const double next = is_reply_next ? in_flight_.front().arrival : next_probe_;
    now_ = std::max(now_, std::min(next, time));
    if (next > time) return;
    if (!is_reply_next) {
      send_probe();
      continue;
    }
    Probe probe = in_flight_.front().probe;
    in_flight_.pop_front();
    probe.returned = local_reading();
    clock_.add(probe);
    if (on_probe) on_probe(probe);
  }
}

void ClockSimulation::sleep(double duration) {
  now_ += duration;
  slept_ += duration;
  next_probe_ += duration;
}

double ClockSimulation::error_of(double offset_us) const {
  return std::abs(offset_us / 1000 - (now_ - local_ms() + timer_step_ / 2));
}

double ClockSimulation::error() const {
  return clock_.now(local_reading()) ? error_of(clock_.offset_us_at(local_reading())) : HUGE_VAL;
}

}  // namespace chartd::test
