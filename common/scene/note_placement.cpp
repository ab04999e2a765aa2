#include "common/scene/note_placement.hpp"

#include <algorithm>
#include <cmath>

#include "common/chart/alpha.hpp"
#include "common/chart/event_value.hpp"
#include "common/floor/speed_model.hpp"

namespace chartd {
namespace {

/// A note that rests on its line must not flicker behind it through rounding.
constexpr double kCoverSlackPx = 0.01;

bool alpha_hides(const Line& line, const LineMoment& now, const Note& note) {
  if (now.alpha >= 0) return false;
  if (!line.pec_alpha_codes || now.alpha > kFirstAlphaCode) return true;
  if (now.alpha > kFirstLookAheadCode) return false;
  return note.beat - now.beat > look_ahead_beats(now.alpha);
}

}  // namespace

LineMoment line_moment(const Chart& chart, const Line& line, double time, double floor) {
  return {.time = time,
          .beat = chart.tempo.beat_at(time / line.bpm_factor),
          .floor = floor,
          .alpha = summed_value_at(line, &Layer::alpha, time),
          .incline = value_at(line.incline, time)};
}

NotePlacement place_note(const Line& line, const LineMoment& now, const Note& note, double floor,
                         double end_floor) {
  const bool is_hold = note.type == NoteType::hold;
  const bool has_started = now.time >= note.time;
  const double head_gap = is_hold && has_started ? 0 : kFloorUnitPx * (floor - now.floor);
  const double distance = head_gap + note.y_offset;
  const double speed_factor = note.speed * control_at(line.y_control, distance);
  const double head = speed_factor * head_gap;
  const double tail = is_hold ? speed_factor * kFloorUnitPx * (end_floor - now.floor) : head;

  double x = note.x;
  double width = kNoteWidthPx * note.size;
  if (!is_hold) {
    width *= control_at(line.size_control, distance);
    x *= control_at(line.pos_control, distance);
    if (now.incline != 0)
      x *= 1 - std::sin(to_radians(now.incline)) * distance / kInclineDistancePx;
  }
  const double side = note.above ? 1 : -1;
  const double lift = note.speed * note.y_offset;
  const bool is_covered = line.is_cover && !has_started && tail < -kCoverSlackPx;
  return {.head = {.x = x, .y = side * (head + lift)},
          .tail = {.x = x, .y = side * (tail + lift)},
          .width = width,
          .alpha = std::clamp(note.alpha / static_cast<float>(kOpaqueAlpha) *
                                  control_at(line.alpha_control, distance),
                              0.0, 1.0),
          .shown = !is_covered && !alpha_hides(line, now, note) &&
                   now.time >= note.time - note.visible_seconds &&
                   now.time <= std::max(note.time, note.end_time)};
}

}  // namespace chartd
