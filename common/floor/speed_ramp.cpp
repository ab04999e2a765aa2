#include "common/floor/speed_ramp.hpp"

#include <algorithm>
#include <cmath>

namespace chartd {

SpeedRamp::SpeedRamp(const Event& event, SpeedModel model)
    : clip_(event.curve),
      seconds_(event.end_time - event.start_time),
      start_(event.start),
      change_(event.end - event.start) {
  if (clip_.easing.is_linear() || model == SpeedModel::linear) return;
  if (model == SpeedModel::per_beat) {
    start_ /= event.end_beat - event.start_beat;
    change_ /= event.end_beat - event.start_beat;
  }
  if (change_ == 0) return;
  if (model != SpeedModel::eased) {
    follow_slope();
  } else if (clip_.is_level()) {
    is_fallback_ = true;
  } else {
    shape_ = Shape::easing;
  }
}

void SpeedRamp::follow_slope() {
  const double first = clip_.easing.slope_after(clip_.left);
  const double last = clip_.easing.slope_before(clip_.right);
  // The slopes of a symmetric clip count as equal, even if its ends were rounded to 32-bit floats.
  constexpr double kAbsoluteTolerance = 1e-9;
  constexpr double kRelativeTolerance = 1e-5;
  const double tolerance =
      kAbsoluteTolerance + kRelativeTolerance * std::max(std::abs(first), std::abs(last));
  if (std::isinf(first)) {
    shape_ = Shape::jump_at_start;
  } else if (std::isinf(last)) {
    shape_ = Shape::jump_at_end;
  } else if (std::abs(last - first) > tolerance) {
    shape_ = Shape::slope_of_easing;
    first_slope_ = first;
    slope_change_ = last - first;
  }
  is_fallback_ = shape_ != Shape::slope_of_easing;
}

double SpeedRamp::shape(double x) const {
  switch (shape_) {
    case Shape::straight: return x;
    case Shape::jump_at_start: return 1;
    case Shape::jump_at_end: return 0;
    case Shape::easing: return clip_.progress(x);
    case Shape::slope_of_easing: break;
  }
  if (x >= 1) return 1;
  return (clip_.easing.slope_after(clip_.left + clip_.width * x) - first_slope_) / slope_change_;
}

double SpeedRamp::shape_integral(double x) const {
  switch (shape_) {
    case Shape::straight: return x * x / 2;
    case Shape::jump_at_start: return x;
    case Shape::jump_at_end: return 0;
    case Shape::easing: return clip_.progress_integral(x);
    case Shape::slope_of_easing: break;
  }
  const double rise = clip_.easing.growth(clip_.left, clip_.width * x).rise;
  return (rise / clip_.width - first_slope_ * x) / slope_change_;
}

double SpeedRamp::speed(double elapsed) const {
  return start_ + change_ * shape(elapsed / seconds_);
}

double SpeedRamp::distance(double elapsed) const {
  return start_ * elapsed + change_ * seconds_ * shape_integral(elapsed / seconds_);
}

bool SpeedRamp::is_straight() const {
  return shape_ != Shape::slope_of_easing && shape_ != Shape::easing;
}

double SpeedRamp::acceleration() const {
  return shape_ == Shape::straight ? change_ / seconds_ : 0;
}

std::vector<double> SpeedRamp::joints() const {
  if (is_straight()) return {};
  std::vector<double> joints = clip_.joints();
  for (double& joint : joints) joint *= seconds_;
  return joints;
}

}  // namespace chartd
