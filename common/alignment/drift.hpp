#pragma once

#include <span>

#include "common/alignment/timing.hpp"

namespace chartd {

/// Describes the points as a lag that is steady, then moves evenly or jumps, and is steady again.
/// The notes go from `first_time` to `last_time`. It takes at least two points.
Drift fit_drift(std::span<const LagPoint> points, double first_time, double last_time);

}  // namespace chartd
