#pragma once

#include <cstddef>
#include <numbers>

#include "common/chart/chart.hpp"

namespace chartd {

constexpr double to_radians(double degrees) { return degrees * std::numbers::pi / 180; }

struct Point {
  double x = 0;
  double y = 0;
};

/// Where a line is on the canvas.
struct Pose {
  Point position;
  double angle = 0;  ///< clockwise degrees

  /// Takes a point given along (x) and across (y) the line to the canvas.
  Point to_canvas(Point local) const;
};

/// The sum of the line's own layers, without its father.
Pose own_pose(const Line& line, double time);

/// The pose of `child` on the canvas, given its own pose and its father's on the canvas.
Pose child_pose(const Pose& father, const Line& child, const Pose& own);

/// The pose with all fathers applied. It takes time in proportion to their number.
Pose canvas_pose(const Chart& chart, std::size_t line, double time);

}  // namespace chartd
