#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "common/chart/chart.hpp"
#include "common/derive/player/column.hpp"
#include "common/floor/piecewise_cubic.hpp"

namespace chartd {

/// Writes all that changes over time, as cubics. client/web/src/table/curve_reader.ts reads it.
///
/// Each easing curve is fitted once, as a "shape" of cubics from (0, 0) to (1, 1). An event refers
/// to its shape and scales it, which takes far fewer bytes than fitting each event.
class CurveWriter {
 public:
  /// Writes a function that is `before` until the first event, within twice `tolerance`.
  void track(const Events& events, double before, double tolerance);
  /// Writes a function of at least one piece, within `tolerance` for the length of any song.
  void cubics(const PiecewiseCubic& function, double tolerance);
  /// As TimeSteps::write(), with the steps that the curves know.
  double time(Column& column, double from, double to) { return steps_.write(column, from, to); }

  /// Fits the shapes, and appends all columns. False if that takes over `max_pieces` pieces, or
  /// once `stop` is requested.
  [[nodiscard]] bool finish(std::vector<Column>& columns, std::size_t max_pieces,
                            const std::stop_token& stop);

 private:
  struct Shape {
    Curve curve;
    double tolerance = 0;
  };
  /// A bézier by its points, or else an easing by its type and clip.
  struct ShapeKey {
    int easing = 0;
    double clip_left = 0;
    double clip_right = 1;
    std::array<float, 4> bezier_points{};

    auto operator<=>(const ShapeKey&) const = default;
  };

  /// 0 for a straight line, else the shape's number from 1.
  std::size_t shape_of(const Curve& curve, double tolerance);

  TimeSteps steps_;
  Column counts_;
  Column kinds_;
  Column times_;
  Column values_;
  Column coefficients_;
  std::vector<Shape> shapes_;
  std::map<ShapeKey, std::size_t> shape_numbers_;
};

}  // namespace chartd
