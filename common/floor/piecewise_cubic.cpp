#include "common/floor/piecewise_cubic.hpp"

#include <algorithm>
#include <cmath>

namespace chartd {
namespace {

using Cubic = PiecewiseCubic::Cubic;
using Function = std::function<double(double)>;

constexpr double kShortestPiece = 1e-9;

double evaluate(const Cubic& c, double d) { return c[0] + d * (c[1] + d * (c[2] + d * c[3])); }

/// The cubic through the function at the Chebyshev–Lobatto points, by divided differences.
Cubic interpolate(const Function& function, double from, double to) {
  const double width = to - from;
  const std::array times{from, from + width / 4, to - width / 4, to};
  Cubic d{function(times[0]), function(times[1]), function(times[2]), function(times[3])};
  if (std::ranges::adjacent_find(times) != times.end()) return {d[0], (d[3] - d[0]) / width, 0, 0};
  for (int order = 1; order < 4; ++order) {
    for (int i = 3; i >= order; --i) d[i] = (d[i] - d[i - 1]) / (times[i] - times[i - order]);
  }
  const double a = times[1] - from;
  const double b = times[2] - from;
  return {d[0], d[1] - a * d[2] + a * b * d[3], d[2] - (a + b) * d[3], d[3]};
}

/// Probes where the error of such a cubic peaks, also beside a vertical tangent. The peak itself
/// lies between probes, so they must stay under half of the bound.
bool follows(const Cubic& cubic, const Function& function, double from, double to,
             double max_error) {
  return std::ranges::all_of(std::array{0.5, 0.1, 0.9, 0.03, 0.97, 0.38, 0.62}, [&](double share) {
    const double time = from + (to - from) * share;
    const double exact = function(time);
    return std::abs(evaluate(cubic, time - from) - exact) <=
           (max_error + 1e-12 * std::abs(exact)) / 2;
  });
}

bool can_split(double from, double to) {
  const double middle = from + (to - from) / 2;
  return to - from > kShortestPiece && middle > from && middle < to;
}

}  // namespace

double fitted_width_at(const Function& function, double from, double to, double max_error,
                       double time) {
  while (can_split(from, to) &&
         !follows(interpolate(function, from, to), function, from, to, max_error)) {
    const double middle = from + (to - from) / 2;
    (time < middle ? to : from) = middle;
  }
  return to - from;
}

void PiecewiseCubic::append(double start, const Cubic& cubic) {
  starts.push_back(start);
  cubics.push_back(cubic);
}

double PiecewiseCubic::at(double time) const {
  const auto i = std::upper_bound(starts.begin() + 1, starts.end(), time) - starts.begin() - 1;
  return evaluate(cubics[i], time - starts[i]);
}

bool PiecewiseCubic::append_fit(const Function& function, double from, double to, double max_error,
                                std::size_t max_size) {
  if (size() >= max_size) return false;
  const Cubic cubic = interpolate(function, from, to);
  const double middle = from + (to - from) / 2;
  if (!can_split(from, to) || follows(cubic, function, from, to, max_error)) {
    append(from, cubic);
    return true;
  }
  return append_fit(function, from, middle, max_error, max_size) &&
         append_fit(function, middle, to, max_error, max_size);
}

}  // namespace chartd
