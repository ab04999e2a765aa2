#include "common/derive/player/curve_writer.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "common/floor/cubic_fit.hpp"

namespace chartd {
namespace {

/// The bits of a move's kind. Its shape's number lies above them.
constexpr std::size_t kJumps = 1;    ///< it starts from another value than the last one left
constexpr std::size_t kTravels = 2;  ///< it has a length and an end value
constexpr std::size_t kWaits = 4;    ///< it starts at another time than the last one ended
constexpr int kShapeShift = 3;

constexpr double kLongestSongSeconds = 7200;
/// The bounds on a shape's tolerance.
constexpr double kFinestShape = 1e-8;
constexpr double kCoarsestShape = 1e-3;

/// Writes a piece that is `width` long. Its first coefficient is given as the difference from
/// `reached`, where the last piece ended. Returns where this one ends.
double write_piece(Column& column, const PiecewiseCubic::Cubic& cubic, double width, double reached,
                   double tolerance) {
  const double gap = cubic[0] - reached;
  // Half of the tolerance goes to the first coefficient, and a sixth to each of the other three.
  const double largest_ignored_gap = tolerance / 2;
  const double gap_rounding = tolerance / 8;
  const double term_tolerance = tolerance / 6;
  double end =
      reached + column.number(std::abs(gap) <= largest_ignored_gap ? 0 : gap, gap_rounding);
  double power = 1;
  for (std::size_t order = 1; order < cubic.size(); ++order) {
    power *= width;
    const double allowed = term_tolerance / power;
    end += power * column.number(std::abs(cubic[order]) <= allowed ? 0 : cubic[order], allowed);
  }
  return end;
}

std::optional<PiecewiseCubic> fit_shape(const Curve& curve, double tolerance,
                                        std::size_t max_pieces, const std::stop_token& stop) {
  std::vector<double> ends = curve.is_bezier ? std::vector{0.5} : ClippedEasing(curve).joints();
  ends.push_back(1);
  const CubicFit fit{.function = [&curve](double x) { return progress(curve, x); },
                     .max_error = tolerance,
                     .stop = stop};
  PiecewiseCubic shape;
  double from = 0;
  for (const double to : ends) {
    if (to > from && !fit.append_to(shape, from, to, max_pieces)) return std::nullopt;
    from = to;
  }
  return shape;
}

}  // namespace

std::size_t CurveWriter::shape_of(const Curve& curve, double tolerance) {
  const ClippedEasing clipped(curve);
  if (!curve.is_bezier && clipped.easing.is_linear()) return 0;
  const ShapeKey key = curve.is_bezier ? ShapeKey{.bezier_points = curve.bezier_points}
                                       : ShapeKey{.easing = clipped.easing.type(),
                                                  .clip_left = clipped.left,
                                                  .clip_right = clipped.right};
  const auto [entry, is_new] = shape_numbers_.try_emplace(key, shapes_.size() + 1);
  if (is_new) shapes_.push_back({.curve = curve, .tolerance = kCoarsestShape});
  double& finest = shapes_[entry->second - 1].tolerance;
  finest = std::max(kFinestShape, std::min(finest, tolerance));
  return entry->second;
}

void CurveWriter::track(const Events& events, double before, double tolerance) {
  const double rounding = tolerance / 4;
  // A negative alpha hides notes, so a change of sign always counts, however small.
  const auto differs = [rounding](double a, double b) {
    return std::abs(a - b) > rounding || (a < 0) != (b < 0);
  };
  double held = values_.number(before, rounding);
  double clock = 0;
  bool is_travelling = false;
  std::size_t count = 0;
  for (std::size_t i = 0; i < events.size(); ++i) {
    const Event& event = events[i];
    if (i + 1 < events.size() && events[i + 1].start_time <= event.start_time) continue;
    const bool travels = event.end_time > event.start_time && differs(event.start, event.end);
    const double first = travels ? event.start : event.end;
    const bool jumps = differs(first, held);
    const bool cuts_short = is_travelling && event.start_time < clock - TimeSteps::kTolerance;
    if (!travels && !jumps && !cuts_short) continue;

    const bool waits = std::abs(event.start_time - clock) > TimeSteps::kTolerance;
    const std::size_t shape =
        travels ? shape_of(event.curve, tolerance / std::abs(event.end - event.start)) : 0;
    kinds_.integer(shape << kShapeShift | (jumps ? kJumps : 0) | (travels ? kTravels : 0) |
                   (waits ? kWaits : 0));
    if (waits) clock = time(times_, clock, event.start_time);
    if (jumps) held = values_.number(first, rounding);
    if (travels) {
      clock = time(times_, clock, event.end_time);
      held = values_.number(event.end, rounding);
    }
    is_travelling = travels;
    ++count;
  }
  counts_.integer(count);
}

void CurveWriter::cubics(const PiecewiseCubic& function, double tolerance) {
  counts_.integer(function.size());
  double start = time(times_, 0, function.starts.front());
  double reached = 0;
  for (std::size_t i = 0; i + 1 < function.size(); ++i) {
    const double end = time(times_, start, function.starts[i + 1]);
    reached = write_piece(coefficients_, function.cubics[i], std::max(end - start, 0.0), reached,
                          tolerance);
    start = end;
  }
  write_piece(coefficients_, function.cubics.back(), std::abs(start) + kLongestSongSeconds, reached,
              tolerance);
}

bool CurveWriter::finish(std::vector<Column>& columns, std::size_t max_pieces,
                         const std::stop_token& stop) {
  Column widths;
  Column pieces;
  widths.integer(shapes_.size());
  for (const auto& [curve, tolerance] : shapes_) {
    const auto shape = fit_shape(curve, tolerance, max_pieces, stop);
    if (!shape) return false;
    max_pieces -= shape->size();
    widths.integer(shape->size());
    double reached = 0;
    for (std::size_t i = 0; i < shape->size(); ++i) {
      const double end = i + 1 < shape->size() ? shape->starts[i + 1] : 1;
      const double width = widths.number(end - shape->starts[i]);
      reached = write_piece(pieces, shape->cubics[i], width, reached, tolerance / 2);
    }
  }
  columns.insert(columns.end(), {widths, pieces, steps_.literals(), counts_, kinds_, times_,
                                 values_, coefficients_});
  return true;
}

}  // namespace chartd
