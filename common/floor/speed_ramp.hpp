#pragma once

#include <vector>

#include "common/chart/chart.hpp"
#include "common/floor/speed_model.hpp"

namespace chartd {

/// The integrator: the speed inside one speed event, and the floor that it gains.
/// `elapsed` is the seconds since the event's start, from 0 to its length.
class SpeedRamp {
 public:
  /// The event must have a length above 0.
  SpeedRamp(const Event& event, SpeedModel model);

  double speed(double elapsed) const;
  double distance(double elapsed) const;

  /// s(x): the share of the way from the start speed to the end speed after the share x of the
  /// time.
  double shape(double x) const;

  /// Whether the speed is a straight line over time.
  bool is_straight() const;
  /// The change of speed a second, where is_straight().
  double acceleration() const;

  /// Whether the model's formula breaks down on this easing, and its fallback applies.
  bool is_fallback() const { return is_fallback_; }

  /// The values of `elapsed` between which the speed is smooth.
  std::vector<double> joints() const;

 private:
  enum class Shape { straight, jump_at_start, jump_at_end, slope_of_easing, easing };

  void follow_slope();
  double shape_integral(double x) const;

  ClippedEasing clip_;
  double seconds_;
  double start_;
  double change_;
  double first_slope_ = 0;
  double slope_change_ = 1;
  Shape shape_ = Shape::straight;
  bool is_fallback_ = false;
};

}  // namespace chartd
