#include "common/chart/easing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace chartd {
namespace {

using std::numbers::pi;

/// The "in" curve g that an easing is built from.
struct Base {
  enum Family { power, sine, wave, circ, back } family;
  /// power: the exponent. wave: the frequency, where 0 is expo. back: the overshoot.
  double k = 0;

  static constexpr double kDecay = 10 * std::numbers::ln2;

  static double raised(double y, double exponent) {
    double product = 1;
    for (int i = 0; i < exponent; ++i) product *= y;
    return product;
  }
  /// √(1 − y²)
  static double chord(double y) { return std::sqrt(std::max(0.0, (1 - y) * (1 + y))); }

  double value(double y) const {
    switch (family) {
      case power: return raised(y, k);
      case sine: return 2 * raised(std::sin(y * pi / 4), 2);
      case wave: return std::exp(kDecay * (y - 1)) * std::cos(k * (y - 1));
      case circ: return y * y / (1 + chord(y));
      case back: break;
    }
    return y * y * ((k + 1) * y - k);
  }

  double slope(double y) const {
    switch (family) {
      case power: return k * raised(y, k - 1);
      case sine: return pi / 2 * std::sin(y * pi / 2);
      case wave:
        return std::exp(kDecay * (y - 1)) *
               (kDecay * std::cos(k * (y - 1)) - k * std::sin(k * (y - 1)));
      case circ: return y / chord(y);
      case back: break;
    }
    return y * (3 * (k + 1) * y - 2 * k);
  }

  struct Height {
    double value = 0;
    double antiderivative = 0;
  };

  Height height(double y) const {
    switch (family) {
      case power: return {.value = value(y), .antiderivative = raised(y, k + 1) / (k + 1)};
      case sine: return {.value = value(y), .antiderivative = y - 2 / pi * std::sin(y * pi / 2)};
      case wave: {
        // Not by value(), so that both share one exponential and one angle.
        const double decay = std::exp(kDecay * (y - 1));
        const double cosine = std::cos(k * (y - 1));
        return {.value = decay * cosine,
                .antiderivative = decay * (kDecay * cosine + k * std::sin(k * (y - 1))) /
                                  (kDecay * kDecay + k * k)};
      }
      case circ:
        return {.value = value(y),
                .antiderivative = y - (y * chord(y) + std::asin(std::clamp(y, -1.0, 1.0))) / 2};
      case back: break;
    }
    return {.value = value(y), .antiderivative = y * y * y * ((k + 1) * y / 4 - k / 3)};
  }
};

/// Up to x = `until`, f(x) = lift + scale · g(stretch · x + shift).
struct Arc {
  Base base;
  double until = 1;
  double lift = 0;
  double scale = 1;
  double stretch = 1;
  double shift = 0;

  // Every integral over a later arc needs these again, so prepare() works them out once.
  double start = 0;  ///< where the arc before it ends
  Base::Height start_height{};
  Easing::Growth total_growth{};

  void prepare(double previous_end) {
    start = previous_end;
    start_height = base.height(inner(start));
    total_growth = growth(start, until - start);
  }

  double inner(double x) const { return stretch * x + shift; }
  double value(double x) const { return lift + scale * base.value(inner(x)); }
  double slope(double x) const { return scale * stretch * base.slope(inner(x)); }

  Easing::Growth growth(double from, double width) const {
    const double y0 = inner(from);
    const double y1 = y0 + stretch * width;
    // Quadrature is inexact within a few widths of circ's vertical tangent.
    constexpr double kTangentMarginWidths = 4;
    constexpr double kNarrowWidth = 1.0 / 32;
    const bool near_tangent =
        base.family == Base::circ && 1 - std::max(y0, y1) < kTangentMarginWidths * width;
    if (width < kNarrowWidth && !near_tangent) return growth_by_quadrature(y0, width);
    const Base::Height h0 = from == start ? start_height : base.height(y0);
    const Base::Height h1 = base.height(y1);
    const double integral = (h1.antiderivative - h0.antiderivative) / stretch;
    return {.rise = scale * (h1.value - h0.value), .area = scale * (integral - h0.value * width)};
  }

  /// On a narrow range the closed forms subtract nearly equal numbers, and lose their precision.
  /// Gauss–Legendre quadrature of the slope keeps it.
  Easing::Growth growth_by_quadrature(double y0, double width) const {
    constexpr std::array kNodes{0.1834346424956498, 0.5255324099163290, 0.7966664774136267,
                                0.9602898564975363};
    constexpr std::array kWeights{0.3626837833783620, 0.3137066458778873, 0.2223810344533745,
                                  0.1012285362903763};
    Easing::Growth sum;
    for (std::size_t i = 0; i < kNodes.size(); ++i) {
      for (const double share : {(1 - kNodes[i]) / 2, (1 + kNodes[i]) / 2}) {
        const double part = kWeights[i] / 2 * base.slope(y0 + stretch * width * share);
        sum.rise += part;
        sum.area += part * (1 - share);
      }
    }
    return {.rise = sum.rise * scale * stretch * width,
            .area = sum.area * scale * stretch * width * width};
  }
};

using Arcs = std::vector<Arc>;

/// 1 − f(1 − x): turns an "in" easing into its "out", and back.
Arcs mirrored(const Arcs& arcs) {
  Arcs result;
  for (std::size_t i = arcs.size(); i-- > 0;) {
    const Arc& arc = arcs[i];
    result.push_back({.base = arc.base,
                      .until = i == 0 ? 1 : 1 - arcs[i - 1].until,
                      .lift = 1 - arc.lift,
                      .scale = -arc.scale,
                      .stretch = -arc.stretch,
                      .shift = arc.stretch + arc.shift});
  }
  return result;
}

Arcs in_out(const Arcs& in) {
  Arcs result;
  for (const Arc& arc : in) {
    result.push_back({.base = arc.base,
                      .until = arc.until / 2,
                      .lift = arc.lift / 2,
                      .scale = arc.scale / 2,
                      .stretch = arc.stretch * 2,
                      .shift = arc.shift});
  }
  for (const Arc& arc : mirrored(in)) {
    result.push_back({.base = arc.base,
                      .until = (1 + arc.until) / 2,
                      .lift = (1 + arc.lift) / 2,
                      .scale = arc.scale / 2,
                      .stretch = arc.stretch * 2,
                      .shift = arc.shift - arc.stretch});
  }
  return result;
}

/// Four parabolas, with the constants of the usual easeOutBounce.
Arcs out_bounce() {
  constexpr double kTimeUnits = 2.75;
  constexpr double kSteepness = kTimeUnits * kTimeUnits;
  const auto hop = [](double until, double apex, double lift) {
    return Arc{.base = {.family = Base::power, .k = 2},
               .until = until / kTimeUnits,
               .lift = lift,
               .scale = kSteepness,
               .stretch = 1,
               .shift = -apex / kTimeUnits};
  };
  return {hop(1, 0, 0), hop(2, 1.5, 0.75), hop(2.5, 2.25, 0.9375), hop(2.75, 2.625, 0.984375)};
}

Arcs in_elastic(double period) {
  constexpr int kSwings = 8;
  Arcs arcs;
  for (int i = 1; i <= kSwings; ++i) {
    arcs.push_back({.base = {.family = Base::wave, .k = 2 * pi / period},
                    .until = static_cast<double>(i) / kSwings});
  }
  return arcs;
}

std::array<Arcs, Easing::kLast> make_easings() {
  const auto in = [](Base::Family family, double k = 0) {
    return Arcs{Arc{.base = {.family = family, .k = k}}};
  };
  constexpr double kOvershoot = 1.70158;
  constexpr double kInOutOvershoot = kOvershoot * 1.525;
  constexpr double kPeriod = 0.3;
  constexpr double kInOutPeriod = 0.45;
  const Arcs sine = in(Base::sine), expo = in(Base::wave), circ = in(Base::circ);
  const Arcs quad = in(Base::power, 2), cubic = in(Base::power, 3);
  const Arcs quart = in(Base::power, 4), quint = in(Base::power, 5);
  const Arcs back = in(Base::back, kOvershoot), far_back = in(Base::back, kInOutOvershoot);
  const Arcs elastic = in_elastic(kPeriod), bounce = mirrored(out_bounce());
  // clang-format off
  return {in(Base::power, 1), mirrored(sine), sine,             mirrored(quad),    quad,
          in_out(sine),       in_out(quad),   mirrored(cubic),  cubic,             mirrored(quart),
          quart,              in_out(cubic),  in_out(quart),    mirrored(quint),   quint,
          mirrored(expo),     expo,           mirrored(circ),   circ,              mirrored(back),
          back,               in_out(circ),   in_out(far_back), mirrored(elastic), elastic,
          out_bounce(),       bounce,         in_out(bounce),   in_out(in_elastic(kInOutPeriod))};
  // clang-format on
}

const Arcs& arcs_of(int type) {
  static const auto easings = [] {
    auto all = make_easings();
    for (Arcs& arcs : all) {
      for (std::size_t i = 0; i < arcs.size(); ++i) arcs[i].prepare(i == 0 ? 0 : arcs[i - 1].until);
    }
    return all;
  }();
  return easings[type - 1];
}

const Arc& arc_after(const Arcs& arcs, double x) {
  return *std::find_if(arcs.begin(), arcs.end() - 1, [x](const Arc& a) { return x < a.until; });
}

}  // namespace

double Easing::value(double x) const {
  return is_linear() ? x : arc_after(arcs_of(type_), x).value(x);
}

double Easing::slope_after(double x) const { return arc_after(arcs_of(type_), x).slope(x); }

double Easing::slope_before(double x) const {
  return arc_after(arcs_of(type_), std::nextafter(x, -1.0)).slope(x);
}

Easing::Growth Easing::growth(double from, double width) const {
  const Arcs& arcs = arcs_of(type_);
  Growth total;
  for (const Arc* arc = &arc_after(arcs, from); width > 0; ++arc) {
    const double part = arc == &arcs.back() ? width : std::min(width, arc->until - from);
    const bool covers_arc = from == arc->start && part == arc->until - from;
    const Growth growth = covers_arc ? arc->total_growth : arc->growth(from, part);
    total.area += growth.area + total.rise * part;
    total.rise += growth.rise;
    from = arc->until;
    width -= part;
  }
  return total;
}

std::vector<double> Easing::joints() const {
  std::vector<double> joints;
  for (const Arc& arc : arcs_of(type_)) joints.push_back(arc.until);
  joints.pop_back();
  return joints;
}

}  // namespace chartd
