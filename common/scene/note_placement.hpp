#pragma once

#include "common/chart/chart.hpp"
#include "common/scene/line_pose.hpp"

namespace chartd {

inline constexpr double kNoteWidthPx = 178;
/// A note's hit strip reaches this far, times its judge_area, to each side.
inline constexpr double kHitStripHalfWidthPx = 159.5;
/// At an incline of 90°, notes this far from their line meet above its middle.
inline constexpr double kInclineDistancePx = 360;

/// What a line's notes depend on at one time, except for its pose.
struct LineMoment {
  double time = 0;
  double beat = 0;
  double floor = 0;
  double alpha = 0;
  double incline = 0;  ///< degrees
};

LineMoment line_moment(const Chart& chart, const Line& line, double time, double floor);

/// A note along (x) and across (y) its line, mirrored already if it falls from the back.
struct NotePlacement {
  Point head;
  Point tail;          ///< equals the head unless it is a hold
  double width = 0;    ///< px
  double alpha = 1;    ///< from 0 to 1
  bool shown = false;  ///< not hidden by the line, its visible time or its end; may be off screen
};

/// `floor` and `end_floor` are the line's floor at the note's time and end time.
NotePlacement place_note(const Line& line, const LineMoment& now, const Note& note, double floor,
                         double end_floor);

}  // namespace chartd
