#include "common/time/clock_estimator.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <vector>

namespace chartd {
namespace {

using namespace std::chrono_literals;
using Bound = ClockEstimator::Bound;

constexpr Micros kWindow = 120s;
constexpr double kMaxDrift = 200e-6;
/// The standard deviation of the drifts that real clocks have.
constexpr double kUsualDrift = 60e-6;
/// How fast the error bound grows while no probe comes back.
constexpr double kErrorGrowth = 20e-6;
constexpr double kStepMarginUs = 2000;
constexpr int kRepliesToBeReady = 8;
constexpr double kReadyCorridorUs = 10'000;

// A drift's weight falls by a factor of e for each "softness" by which its corridor is narrower
// than the widest. The softness is τ in docs/clock.md.
constexpr double kSoftnessShare = 0.05;
constexpr double kLeastSoftnessUs = 10;
/// A drift whose corridor is this many softnesses narrower has next to no weight.
constexpr double kNegligibleSoftnesses = 12;
constexpr int kBisections = 20;
constexpr int kDriftSamples = 64;

// A lower bound times −1 is an upper bound, so one routine serves both sides.
constexpr double kUpperSign = 1;
constexpr double kLowerSign = -1;

/// Keeps the tightest bound of each second.
void keep_tightest(std::deque<Bound>& bounds, const Bound& bound, double sign) {
  const auto second = [](const Bound& b) { return std::chrono::floor<std::chrono::seconds>(b.at); };
  if (bounds.empty() || second(bounds.back()) < second(bound)) {
    bounds.push_back(bound);
  } else if (sign * bound.offset_us <= sign * bounds.back().offset_us &&
             second(bounds.back()) == second(bound)) {
    bounds.back() = bound;
  }
  while (bounds.front().at < bound.at - kWindow) bounds.pop_front();
}

/// The convex hull of one side's bounds. No bound off the hull can be the tightest.
class Hull {
 public:
  Hull(const std::deque<Bound>& bounds, LocalTime now, double sign) : sign_(sign) {
    for (const Bound& bound : bounds) {
      const Corner next{.time_us = static_cast<double>((bound.at - now).count()),
                        .height = sign * bound.offset_us};
      while (corners_.size() >= 2 && slope(corners_[corners_.size() - 2], corners_.back()) >=
                                         slope(corners_.back(), next)) {
        corners_.pop_back();
      }
      corners_.push_back(next);
    }
  }

  /// The tightest bound on the offset now, if the drift is `drift`.
  double offset(double drift) const {
    double tightest = HUGE_VAL;
    for (const Corner& corner : corners_) {
      tightest = std::min(tightest, corner.height - sign_ * drift * corner.time_us);
    }
    return sign_ * tightest;
  }

  /// Adds the drifts at which another bound becomes the tightest.
  void add_breakpoints(std::vector<double>& drifts) const {
    for (std::size_t i = 1; i < corners_.size(); ++i) {
      const double drift = sign_ * slope(corners_[i - 1], corners_[i]);
      if (std::abs(drift) < kMaxDrift) drifts.push_back(drift);
    }
  }

 private:
  struct Corner {
    double time_us;  ///< from now, so never above 0
    double height;
  };
  static double slope(const Corner& a, const Corner& b) {
    return (b.height - a.height) / (b.time_us - a.time_us);
  }

  double sign_;
  std::vector<Corner> corners_;
};

/// The mean of the corridor's middle over all drifts. Each drift is weighted by how wide a
/// corridor it leaves, and by how usual it is.
ClockFit fit_corridor(const Hull& upper, const Hull& lower, LocalTime now) {
  const auto width = [&](double drift) { return upper.offset(drift) - lower.offset(drift); };
  std::vector<double> breakpoints{-kMaxDrift, kMaxDrift};
  upper.add_breakpoints(breakpoints);
  lower.add_breakpoints(breakpoints);
  const double best = std::ranges::max(breakpoints, {}, width);
  const double widest = width(best);
  const double softness = std::max(kSoftnessShare * widest, kLeastSoftnessUs);

  // The width is concave, so the drifts that have any weight form one range. This finds its ends.
  const auto range_end = [&](double outside) {
    double inside = best;
    for (int i = 0; i < kBisections; ++i) {
      const double middle = (inside + outside) / 2;
      if (width(middle) > widest - kNegligibleSoftnesses * softness) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return outside;
  };
  const double low = range_end(-kMaxDrift);
  const double high = range_end(kMaxDrift);

  // Offsets are summed relative to this one, since they are too large to sum precisely.
  const double base = upper.offset(best);
  double weight_sum = 0;
  double offset_sum = 0;
  double drift_sum = 0;
  for (int i = 0; i < kDriftSamples; ++i) {
    const double drift = low + (high - low) * (i + 0.5) / kDriftSamples;
    const double above = upper.offset(drift);
    const double below = lower.offset(drift);
    const double sigmas = drift / kUsualDrift;
    const double weight = std::exp((above - below - widest) / softness - sigmas * sigmas / 2);
    weight_sum += weight;
    offset_sum += weight * ((above + below) / 2 - base);
    drift_sum += weight * drift;
  }
  if (weight_sum == 0) {
    return {.at = now, .offset_us = base - widest / 2, .drift = best, .corridor_us = widest};
  }
  return {.at = now,
          .offset_us = base + offset_sum / weight_sum,
          .drift = drift_sum / weight_sum,
          .corridor_us = widest};
}

}  // namespace

ClockEstimator::Outcome ClockEstimator::add(const Probe& probe) {
  if (probe.sent < ignore_before_ || probe.returned < probe.sent ||
      probe.answered < probe.received) {
    return Outcome::ignored;
  }
  const Bound upper{.at = probe.sent,
                    .offset_us = static_cast<double>(to_us(probe.received) - to_us(probe.sent))};
  const Bound lower{
      .at = probe.returned,
      .offset_us = static_cast<double>(to_us(probe.answered) - to_us(probe.returned))};
  const bool stepped = has_stepped(upper, lower);
  if (stepped) {
    uppers_.clear();
    lowers_.clear();
    replies_ = 0;
    ignore_before_ = probe.sent;
  }
  keep_tightest(uppers_, upper, kUpperSign);
  keep_tightest(lowers_, lower, kLowerSign);
  replies_ = std::min(replies_ + 1, kRepliesToBeReady);
  const LocalTime now = probe.returned;
  fit_ = fit_corridor(Hull(uppers_, now, kUpperSign), Hull(lowers_, now, kLowerSign), now);
  return stepped ? Outcome::stepped : Outcome::taken;
}

bool ClockEstimator::has_stepped(const Bound& upper, const Bound& lower) const {
  if (!fit_) return false;
  const double margin = std::max(fit_->corridor_us, 0.0) / 2 + kStepMarginUs;
  return upper.offset_us < fit_->offset_us_at(upper.at) - margin ||
         lower.offset_us > fit_->offset_us_at(lower.at) + margin;
}

Micros ClockEstimator::error_bound(LocalTime now) const {
  const double age = static_cast<double>(std::max(now - fit_->at, Micros(0)).count());
  const double width = std::max(fit_->corridor_us, 0.0) + static_cast<double>(timer_step_.count());
  return Micros(static_cast<Micros::rep>(std::ceil(width / 2 + kErrorGrowth * age)));
}

bool ClockEstimator::is_ready() const {
  return replies_ >= kRepliesToBeReady && fit_->corridor_us <= kReadyCorridorUs;
}

}  // namespace chartd
