#include "common/chart/curve.hpp"

#include <algorithm>
#include <cmath>

namespace chartd {
namespace {

double bezier_coordinate(double first, double second, double t) {
  const double remaining = 1 - t;
  return t * (3 * remaining * (remaining * first + t * second) + t * t);
}

double bezier_progress(const std::array<float, 4>& points, double x) {
  if (x <= 0 || x >= 1) return std::clamp(x, 0.0, 1.0);
  // As in CSS, x1 and x2 lie in [0, 1]. That makes x(t) monotonic, so bisection finds t.
  const double x1 = std::clamp(points[0], 0.0F, 1.0F);
  const double x2 = std::clamp(points[2], 0.0F, 1.0F);
  double low = 0;
  double high = 1;
  constexpr int kBisections = 40;  // finds t to within 1e-12
  for (int i = 0; i < kBisections; ++i) {
    const double middle = (low + high) / 2;
    if (bezier_coordinate(x1, x2, middle) < x) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return bezier_coordinate(points[1], points[3], (low + high) / 2);
}

}  // namespace

ClippedEasing::ClippedEasing(const Curve& curve) : easing(curve.easing) {
  const double clamped_left = std::clamp(curve.clip_left, 0.0, 1.0);
  const double clamped_right = std::clamp(curve.clip_right, 0.0, 1.0);
  if (easing.is_linear()) return;
  if (clamped_left < clamped_right) {
    left = clamped_left;
    right = clamped_right;
    width = right - left;
  }
  if (left == 0) head_ = easing.value(0);
  if (width < 1) {
    span_ = head_ + easing.growth(left, width).rise + (right == 1 ? 1 - easing.value(1) : 0);
  }
}

bool ClippedEasing::is_level() const {
  constexpr double kSmallestSpan = 1e-9;
  return std::abs(span_) < kSmallestSpan;
}

double ClippedEasing::progress(double x) const {
  if (easing.is_linear() || is_level()) return x;
  if (width == 1) return easing.value(x);
  return (head_ + easing.growth(left, width * x).rise) / span_;
}

double ClippedEasing::progress_integral(double x) const {
  if (easing.is_linear() || is_level()) return x * x / 2;
  return (head_ * x + easing.growth(left, width * x).area / width) / span_;
}

std::vector<double> ClippedEasing::joints() const {
  std::vector<double> inside;
  for (const double joint : easing.joints()) {
    if (joint > left && joint < right) inside.push_back((joint - left) / width);
  }
  return inside;
}

double progress(const Curve& curve, double x) {
  if (curve.is_bezier) return bezier_progress(curve.bezier_points, x);
  return ClippedEasing(curve).progress(x);
}

}  // namespace chartd
