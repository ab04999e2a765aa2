#pragma once

#include <array>
#include <vector>

#include "common/chart/easing.hpp"

namespace chartd {

/// How an event travels from its start value to its end value, as the file states it.
struct Curve {
  double clip_left = 0;
  double clip_right = 1;
  std::array<float, 4> bezier_points{};  ///< x1, y1, x2, y2 of a CSS cubic-bezier
  int easing = Easing::kLinear;          ///< may lie outside 1 to 29
  bool is_bezier = false;
};

/// The part of an easing that a curve keeps: u(x) = f(left + width · x).
struct ClippedEasing {
  explicit ClippedEasing(const Curve& curve);

  /// (u(x) − u(0)) / (u(1) − u(0)), and x where u ends as high as it starts.
  double progress(double x) const;
  /// The integral of progress() from 0 to x.
  double progress_integral(double x) const;
  /// Whether u ends as high as it starts, so that progress() falls back to x.
  bool is_level() const;
  /// Easing::joints() as values of x.
  std::vector<double> joints() const;

  Easing easing;
  double left = 0;
  double right = 1;
  double width = 1;

 private:
  double head_ = 0;  ///< f(left) − u(0): not 0 where expo and elastic miss f(0) = 0
  double span_ = 1;  ///< u(1) − u(0)
};

/// The share of the way from start to end after the share x of the time, for any event but speed.
double progress(const Curve& curve, double x);

}  // namespace chartd
