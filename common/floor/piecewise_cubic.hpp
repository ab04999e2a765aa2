#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace chartd {

/// A function of time in pieces. Piece i holds from starts[i], and the first also before that.
struct PiecewiseCubic {
  /// c0 + c1·d + c2·d² + c3·d³, with d the time since the piece's start.
  using Cubic = std::array<double, 4>;

  std::vector<double> starts;
  std::vector<Cubic> cubics;

  std::size_t size() const { return starts.size(); }
  void append(double start, const Cubic& cubic);

  /// Needs at least one piece.
  double at(double time) const;

  static double evaluate(const Cubic& c, double d) {
    return c[0] + d * (c[1] + d * (c[2] + d * c[3]));
  }
};

}  // namespace chartd
