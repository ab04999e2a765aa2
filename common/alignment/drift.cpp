#include "common/alignment/drift.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace chartd {
namespace {

struct RampFit {
  double start = 0;
  double end = 0;
  double change_ms = 0;
  double error = 0;  ///< the weighted mean of the squared misses, in ms²
};

/// By least squares, with each point weighted by its clarity.
RampFit fit_ramp(std::span<const LagPoint> points, double start, double end) {
  const auto share_of = [&](const LagPoint& point) {
    return std::clamp((point.music_time - start) / (end - start), 0.0, 1.0);
  };
  double weight = 0;
  double mean_share = 0;
  double mean_lag = 0;
  for (const LagPoint& point : points) {
    weight += point.clarity;
    mean_share += point.clarity * share_of(point);
    mean_lag += point.clarity * point.lag_ms;
  }
  mean_share /= weight;
  mean_lag /= weight;
  double share_squares = 0;
  double lag_squares = 0;
  double products = 0;
  for (const LagPoint& point : points) {
    const double share = share_of(point) - mean_share;
    const double lag = point.lag_ms - mean_lag;
    share_squares += point.clarity * share * share;
    lag_squares += point.clarity * lag * lag;
    products += point.clarity * share * lag;
  }
  const double change = share_squares > 0 ? products / share_squares : 0;
  return {.start = start,
          .end = end,
          .change_ms = change,
          .error = (lag_squares - change * products) / weight};
}

Drift largest_jump(std::span<const LagPoint> points) {
  Drift jump;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const double change_ms = points[i].lag_ms - points[i - 1].lag_ms;
    if (std::abs(change_ms) <= std::abs(jump.change_ms)) continue;
    jump = {.start_time = points[i - 1].music_time,
            .end_time = points[i].music_time,
            .change_ms = change_ms};
  }
  return jump;
}

}  // namespace

Drift fit_drift(std::span<const LagPoint> points, double first_time, double last_time) {
  // A ramp over part of the song has more freedom, so it must fit clearly better to be believed.
  constexpr double kErrorShare = 0.5;
  constexpr double kNoiseSquareMs = 2;
  std::vector<double> bends{first_time};
  for (const LagPoint& point : points.subspan(1, points.size() - 2)) {
    bends.push_back(point.music_time);
  }
  bends.push_back(last_time);

  RampFit best = fit_ramp(points, first_time, last_time);
  double error_to_beat = kErrorShare * best.error - kNoiseSquareMs;
  for (std::size_t start = 0; start < bends.size(); ++start) {
    for (std::size_t end = start + 1; end < bends.size(); ++end) {
      const RampFit fit = fit_ramp(points, bends[start], bends[end]);
      if (fit.error >= error_to_beat) continue;
      best = fit;
      error_to_beat = fit.error;
    }
  }
  // No single wrong BPM explains points that lie this far from the ramp.
  constexpr double kLargestMissMs = 8;
  if (best.error > kLargestMissMs * kLargestMissMs) return largest_jump(points);
  Drift drift{.start_time = best.start, .end_time = best.end, .change_ms = best.change_ms};
  // A jump inside a section puts that section's point half way.
  const auto points_on_ramp = std::ranges::count_if(points, [&](const LagPoint& point) {
    return point.music_time > best.start && point.music_time < best.end;
  });
  if (points_on_ramp > 1) drift.slope = best.change_ms / 1000 / (best.end - best.start);
  return drift;
}

}  // namespace chartd
