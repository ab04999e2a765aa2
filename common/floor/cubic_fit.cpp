#include "common/floor/cubic_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace chartd {
namespace {

using Cubic = PiecewiseCubic::Cubic;

constexpr double kShortestPiece = 1e-9;
/// Allows for rounding in large values.
constexpr double kRelativeError = 1e-12;
/// Shares of a piece's width near which a cubic's error peaks, also beside a vertical tangent.
constexpr std::array kProbes{0.1, 0.9, 0.03, 0.97, 0.38, 0.62};

struct Sample {
  double time = 0;
  double value = 0;
};

/// A range that may become one piece. It keeps its samples, since its halves need the same ones.
class Candidate {
 public:
  Candidate(const CubicFit& fit, double from, double to)
      : Candidate(fit, {.time = from, .value = fit.function(from)},
                  {.time = to, .value = fit.function(to)}, {.time = NAN}) {}

  double from() const { return from_.time; }
  double middle() const { return middle_.time; }
  double width() const { return to_.time - from_.time; }
  Candidate first_half() const { return {*fit_, from_, middle_, early_}; }
  Candidate second_half() const { return {*fit_, middle_, to_, late_}; }

  /// The cubic through the function at the Chebyshev–Lobatto points, by divided differences.
  Cubic cubic() const {
    const std::array times{from_.time, early_.time, late_.time, to_.time};
    Cubic d{from_.value, early_.value, late_.value, to_.value};
    if (std::ranges::adjacent_find(times) != times.end())
      return {d[0], (d[3] - d[0]) / width(), 0, 0};
    for (int order = 1; order < 4; ++order) {
      for (int i = 3; i >= order; --i) d[i] = (d[i] - d[i - 1]) / (times[i] - times[i - order]);
    }
    const double a = times[1] - from();
    const double b = times[2] - from();
    return {d[0], d[1] - a * d[2] + a * b * d[3], d[2] - (a + b) * d[3], d[3]};
  }

  /// The largest error may lie between two probes, so each must stay under half of the bound.
  bool needs_halving(const Cubic& cubic) const {
    if (width() <= kShortestPiece || middle() <= from() || middle() >= to_.time) return false;
    const auto is_close = [&](Sample exact) {
      return std::abs(PiecewiseCubic::evaluate(cubic, exact.time - from()) - exact.value) <=
             (fit_->max_error + kRelativeError * std::abs(exact.value)) / 2;
    };
    return !is_close(middle_) || !std::ranges::all_of(kProbes, [&](double share) {
      return is_close(sample(from() + width() * share));
    });
  }

 private:
  /// `known` saves sampling the middle again, unless rounding has put it at another time.
  Candidate(const CubicFit& fit, Sample from, Sample to, Sample known)
      : fit_(&fit),
        from_(from),
        to_(to),
        early_(sample(from.time + width() / 4)),
        middle_(known.time == from.time + width() / 2 ? known : sample(from.time + width() / 2)),
        late_(sample(to.time - width() / 4)) {}

  Sample sample(double time) const { return {.time = time, .value = fit_->function(time)}; }

  const CubicFit* fit_;
  Sample from_;
  Sample to_;
  Sample early_;
  Sample middle_;
  Sample late_;
};

bool append_halving(const Candidate& candidate, PiecewiseCubic& pieces, std::size_t max_size,
                    const std::stop_token& stop) {
  if (pieces.size() >= max_size || stop.stop_requested()) return false;
  const Cubic cubic = candidate.cubic();
  if (candidate.needs_halving(cubic)) {
    return append_halving(candidate.first_half(), pieces, max_size, stop) &&
           append_halving(candidate.second_half(), pieces, max_size, stop);
  }
  pieces.append(candidate.from(), cubic);
  return true;
}

}  // namespace

bool CubicFit::append_to(PiecewiseCubic& pieces, double from, double to,
                         std::size_t max_size) const {
  return append_halving(Candidate(*this, from, to), pieces, max_size, stop);
}

double CubicFit::width_at(double from, double to, double time) const {
  Candidate candidate(*this, from, to);
  while (candidate.needs_halving(candidate.cubic())) {
    candidate = time < candidate.middle() ? candidate.first_half() : candidate.second_half();
  }
  return candidate.width();
}

}  // namespace chartd
