#include "common/time/synced_clock.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <vector>

namespace chartd {
namespace {

using namespace std::chrono_literals;

constexpr Micros kBurstInterval = 45ms;
constexpr Micros kSteadyInterval = 250ms;
constexpr std::size_t kRoundTripsKept = 40;
constexpr std::size_t kRoundTripPercentile = 90;
constexpr double kShortestSlewUs = 40'000;
// A correction that is larger than these is made at once, and not slewed.
constexpr double kJumpAheadUs = 50'000;
constexpr double kJumpBackUs = 1'000'000;

}  // namespace

Micros SyncedClock::next_probe_delay() {
  if (burst_left_ > 0) --burst_left_;
  return burst_left_ > 0 ? kBurstInterval : kSteadyInterval;
}

ClockEstimator::Outcome SyncedClock::add(const Probe& probe) {
  const bool had_fit = estimator_.fit().has_value();
  const double shown = had_fit ? offset_us_at(probe.returned) : 0;
  const ClockEstimator::Outcome outcome = estimator_.add(probe);
  if (outcome == ClockEstimator::Outcome::ignored) return outcome;
  if (outcome == ClockEstimator::Outcome::stepped) hurry();

  lag_us_ = had_fit ? shown - estimator_.fit()->offset_us : 0;
  if (lag_us_ < -kJumpAheadUs || lag_us_ > kJumpBackUs) lag_us_ = 0;
  round_trips_.push_back(std::max(probe.round_trip(), Micros(0)));
  if (round_trips_.size() > kRoundTripsKept) round_trips_.pop_front();
  return outcome;
}

// The part of the last correction that is still to be made. A slew lasts at least twice its size,
// which keeps the clock between half and one and a half times its normal speed.
double SyncedClock::unslewed_us(LocalTime local) const {
  const double duration = std::max(kShortestSlewUs, 2 * std::abs(lag_us_));
  const auto elapsed = static_cast<double>((local - estimator_.fit()->at).count());
  return lag_us_ * std::clamp(1 - elapsed / duration, 0.0, 1.0);
}

double SyncedClock::offset_us_at(LocalTime local) const {
  return estimator_.fit()->offset_us_at(local) + unslewed_us(local);
}

std::optional<ServerTime> SyncedClock::now(LocalTime local) const {
  if (!estimator_.fit()) return std::nullopt;
  return server_time(to_us(local) + std::llround(offset_us_at(local)));
}

Micros SyncedClock::error_bound(LocalTime local) const {
  return estimator_.error_bound(local) + Micros(std::llround(std::abs(unslewed_us(local))));
}

Micros SyncedClock::round_trip() const {
  if (round_trips_.empty()) return Micros(0);
  std::vector sorted(round_trips_.begin(), round_trips_.end());
  std::ranges::sort(sorted);
  return sorted[sorted.size() * kRoundTripPercentile / 100];
}

}  // namespace chartd
