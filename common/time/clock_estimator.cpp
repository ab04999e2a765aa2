#include "common/time/clock_estimator.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace chartd {
namespace {

using namespace std::chrono_literals;
using Bound = ClockEstimator::Bound;

constexpr Micros kWindow = 120s;
constexpr double kMaxDrift = 200e-6;
constexpr double kUsualDrift = 60e-6;
/// How fast the error is taken to grow between probes.
constexpr double kDriftDoubt = 20e-6;
constexpr double kStepMarginUs = 2000;
constexpr int kRepliesToBeReady = 8;
constexpr double kReadyCorridorUs = 10'000;

// Lower bounds are turned into upper ones by `sign` = −1, so that one routine serves both.

/// Keeps the tightest bound of each second.
void keep(std::deque<Bound>& bounds, const Bound& bound, double sign) {
  const auto second = [](const Bound& b) { return std::chrono::floor<std::chrono::seconds>(b.at); };
  if (bounds.empty() || second(bounds.back()) < second(bound)) {
    bounds.push_back(bound);
  } else if (sign * bound.offset_us <= sign * bounds.back().offset_us &&
             second(bounds.back()) == second(bound)) {
    bounds.back() = bound;
  }
  while (bounds.front().at < bound.at - kWindow) bounds.pop_front();
}

/// One side of the corridor: the convex hull of its bounds, which alone can be the tightest.
class Wall {
 public:
  Wall(const std::deque<Bound>& bounds, LocalTime now, double sign) : sign_(sign) {
    for (const Bound& bound : bounds) {
      const Corner next{static_cast<double>((bound.at - now).count()), sign * bound.offset_us};
      while (corners_.size() >= 2 &&
             slope(corners_.end()[-2], corners_.back()) >= slope(corners_.back(), next)) {
        corners_.pop_back();
      }
      corners_.push_back(next);
    }
  }

  /// The tightest bound on the offset now, if the drift is `drift`.
  double offset(double drift) const {
    double tightest = HUGE_VAL;
    for (const Corner& c : corners_)
      tightest = std::min(tightest, c.height - sign_ * drift * c.age);
    return sign_ * tightest;
  }

  /// Adds the drifts at which the tightest bound changes.
  void add_bends(std::vector<double>& drifts) const {
    for (std::size_t i = 1; i < corners_.size(); ++i) {
      const double drift = sign_ * slope(corners_[i - 1], corners_[i]);
      if (std::abs(drift) < kMaxDrift) drifts.push_back(drift);
    }
  }

 private:
  struct Corner {
    double age;  ///< µs from now, so never above 0
    double height;
  };
  static double slope(const Corner& a, const Corner& b) {
    return (b.height - a.height) / (b.age - a.age);
  }

  double sign_;
  std::vector<Corner> corners_;
};

/// The mean of the corridor's middle over all drifts, each weighed by how wide a corridor it
/// leaves and by how usual it is.
ClockFit fit_corridor(const Wall& upper, const Wall& lower, LocalTime now) {
  const auto width = [&](double drift) { return upper.offset(drift) - lower.offset(drift); };
  std::vector<double> bends{-kMaxDrift, kMaxDrift};
  upper.add_bends(bends);
  lower.add_bends(bends);
  const double best = std::ranges::max(bends, {}, width);
  const double widest = width(best);
  const double softness = std::max(0.05 * widest, 10.0);

  // The width is concave, so the drifts that have any weight form one range.
  const auto edge = [&](double outside) {
    double inside = best;
    for (int i = 0; i < 20; ++i) {
      const double middle = (inside + outside) / 2;
      (width(middle) > widest - 12 * softness ? inside : outside) = middle;
    }
    return outside;
  };
  const double low = edge(-kMaxDrift);
  const double high = edge(kMaxDrift);

  constexpr int kSamples = 64;
  const double base = upper.offset(best);
  double total = 0;
  double offset = 0;
  double mean_drift = 0;
  for (int i = 0; i < kSamples; ++i) {
    const double drift = low + (high - low) * (i + 0.5) / kSamples;
    const double above = upper.offset(drift);
    const double below = lower.offset(drift);
    const double oddness = drift / kUsualDrift;
    const double weight = std::exp((above - below - widest) / softness - oddness * oddness / 2);
    total += weight;
    offset += weight * ((above + below) / 2 - base);
    mean_drift += weight * drift;
  }
  if (total == 0) return {now, base - widest / 2, best, widest};
  return {now, base + offset / total, mean_drift / total, widest};
}

}  // namespace

ClockEstimator::Outcome ClockEstimator::add(const Probe& probe) {
  if (probe.sent < ignore_before_ || probe.returned < probe.sent ||
      probe.answered < probe.received) {
    return Outcome::ignored;
  }
  const Bound upper{probe.sent, static_cast<double>(to_us(probe.received) - to_us(probe.sent))};
  const Bound lower{probe.returned,
                    static_cast<double>(to_us(probe.answered) - to_us(probe.returned))};
  const bool stepped = has_stepped(upper, lower);
  if (stepped) {
    uppers_.clear();
    lowers_.clear();
    replies_ = 0;
    ignore_before_ = probe.sent;
  }
  keep(uppers_, upper, 1);
  keep(lowers_, lower, -1);
  replies_ = std::min(replies_ + 1, kRepliesToBeReady);
  const LocalTime now = probe.returned;
  fit_ = fit_corridor(Wall(uppers_, now, 1), Wall(lowers_, now, -1), now);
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
  return Micros(static_cast<Micros::rep>(std::ceil(width / 2 + kDriftDoubt * age)));
}

bool ClockEstimator::is_ready() const {
  return replies_ >= kRepliesToBeReady && fit_->corridor_us <= kReadyCorridorUs;
}

}  // namespace chartd
