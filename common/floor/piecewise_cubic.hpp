#pragma once

#include <array>
#include <cstddef>
#include <functional>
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

  /// Appends pieces that follow `function` on [from, to] within `max_error`, and meet it at their
  /// ends. It must be smooth inside the range; a vertical tangent at an end is closed in by pieces
  /// of 1e-9 s, inside which the bound is waived. False once there would be over `max_size` pieces.
  [[nodiscard]] bool append_fit(const std::function<double(double)>& function, double from,
                                double to, double max_error, std::size_t max_size);
};

/// The width of the piece that append_fit() would give `time`, found without making the others.
double fitted_width_at(const std::function<double(double)>& function, double from, double to,
                       double max_error, double time);

}  // namespace chartd
