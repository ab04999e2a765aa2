#include "common/scene/screen.hpp"

#include <cmath>

namespace chartd {
namespace {

double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

Point x_axis(const Pose& line) {
  return Pose{.position = {}, .angle = line.angle}.to_canvas({.x = 1, .y = 0});
}

/// How far the canvas reaches from its middle in a direction.
double canvas_reach(Point axis) {
  return (kCanvasWidth * std::abs(axis.x) + kCanvasHeight * std::abs(axis.y)) / 2;
}

}  // namespace

// Two rectangles meet unless the direction of one of their sides separates them.
bool is_on_screen(const Pose& line, const NotePlacement& note) {
  const Point along = x_axis(line);
  const Point across{.x = -along.y, .y = along.x};
  const double x = note.head.x;
  const double y = (note.head.y + note.tail.y) / 2;
  const Point middle{.x = line.position.x + x * along.x + y * across.x,
                     .y = line.position.y + x * along.y + y * across.y};
  const double half_width = std::abs(note.width) / 2;
  const double half_length = std::abs(note.tail.y - note.head.y) / 2;
  const auto overlaps_on = [&](Point axis) {
    const double reach =
        half_width * std::abs(dot(along, axis)) + half_length * std::abs(dot(across, axis));
    return std::abs(dot(middle, axis)) <= reach + canvas_reach(axis);
  };
  return overlaps_on({.x = 1, .y = 0}) && overlaps_on({.x = 0, .y = 1}) && overlaps_on(along) &&
         overlaps_on(across);
}

double strip_gap_to_screen(const Pose& line, double x, double half_width) {
  const Point axis = x_axis(line);
  return std::abs(dot(line.position, axis) + x) - half_width - canvas_reach(axis);
}

double along_line(const Pose& line, Point point) {
  return dot({.x = point.x - line.position.x, .y = point.y - line.position.y}, x_axis(line));
}

}  // namespace chartd
