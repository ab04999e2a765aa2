#pragma once

#include <vector>

namespace chartd {

/// One of RPE's 29 easings, f on [0, 1], with exact slopes and integrals.
class Easing {
 public:
  static constexpr int kLinear = 1;
  static constexpr int kLast = 29;

  /// Any number outside 1 to 29 is linear.
  explicit Easing(int type) : type_(type >= kLinear && type <= kLast ? type : kLinear) {}

  int type() const { return type_; }
  bool is_linear() const { return type_ == kLinear; }

  /// Expo and elastic use their smooth formula, which misses 0 and 1 by up to 0.001.
  double value(double x) const;

  /// One-sided slopes. They are infinite at a vertical tangent of circ.
  double slope_after(double x) const;
  double slope_before(double x) const;

  /// What f does over [from, from + width], accurate however narrow that is.
  struct Growth {
    double rise = 0;  ///< f(from + width) − f(from)
    double area = 0;  ///< the integral of f(x) − f(from)
  };
  Growth growth(double from, double width) const;

  /// The points inside (0, 1), ascending, where the formula changes or a swing of elastic ends.
  /// Between two of them f is smooth and turns at most once.
  std::vector<double> joints() const;

 private:
  int type_;
};

}  // namespace chartd
