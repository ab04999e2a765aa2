#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

#include "common/floor/piecewise_cubic.hpp"

namespace chartd {

/// Follows a function with cubics, by halving a range until each is within `max_error`. The
/// function must be smooth inside the range. A vertical tangent at an end is closed in by pieces of
/// 1e-9 s, inside which the bound is waived.
struct CubicFit {
  std::function<double(double)> function;
  double max_error = 0;
  std::stop_token stop;

  /// Appends pieces for [from, to], which meet the function at their ends. False once `pieces`
  /// would have over `max_size`, or a stop is requested.
  [[nodiscard]] bool append_to(PiecewiseCubic& pieces, double from, double to,
                               std::size_t max_size) const;

  /// The width of the piece that append_to() would give `time`, found without making the others.
  double width_at(double from, double to, double time) const;
};

}  // namespace chartd
