#pragma once

#include <cmath>
#include <optional>

#include "common/chart/chart.hpp"

// The bounds that every reader sets on numbers, so that nothing computed from a chart can overflow,
// and the way from beats to seconds.

namespace chartd {

inline constexpr double kLargestBeat = 1e12;
inline constexpr double kSecondsPerMinute = 60;
inline constexpr double kMillisPerSecond = 1000;

/// The number as far as a 32-bit float, which players use, has room for it: empty if it is too
/// large, and 0 if it is too small.
inline std::optional<double> in_float_range(double number) {
  constexpr double kLargestFloat = 3.4e38;
  constexpr double kSmallestFloat = 1e-38;
  const double size = std::abs(number);
  if (size > kLargestFloat) return std::nullopt;
  return size < kSmallestFloat ? 0 : number;
}

/// Gives every note and event its seconds from its beats, and sorts events and control nodes.
void compute_times(Chart& chart);

}  // namespace chartd
