#pragma once

#include <cmath>
#include <optional>

#include "common/chart/chart.hpp"

// What every reader does to its numbers, so that nothing computed from a chart can overflow.

namespace chartd {

inline constexpr double kLargestBeat = 1e12;

/// The number as far as a 32-bit float, which players use, has room for it: empty if it is too
/// large, and 0 if it is too small.
inline std::optional<double> in_float_range(double number) {
  const double size = std::abs(number);
  if (size > 3.4e38) return std::nullopt;
  return size < 1e-38 ? 0 : number;
}

/// Gives every note and event its seconds from its beats, and sorts events and control nodes.
void settle_times(Chart& chart);

}  // namespace chartd
