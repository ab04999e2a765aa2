#pragma once

#include "common/scene/note_placement.hpp"

namespace chartd {

/// Whether some of the note lies on the canvas, shown or not.
bool is_on_screen(const Pose& line, const NotePlacement& note);

/// By how many px a hit strip misses the canvas. It is 0 or less if it crosses it. `x` is the
/// strip's middle, along the line.
double strip_gap_to_screen(const Pose& line, double x, double half_width);

/// How far along the line a point of the canvas lies.
double along_line(const Pose& line, Point point);

}  // namespace chartd
