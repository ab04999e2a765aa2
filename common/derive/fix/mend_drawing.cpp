#include "common/derive/fix/mend_drawing.hpp"

#include <algorithm>

#include "common/chart/event_lists.hpp"
#include "common/check/phira/drawing.hpp"
#include "common/derive/fix/mend_chart.hpp"

namespace chartd {
namespace {

/// A third node, further out and of the same value, changes nothing.
void keep_control(Control& control, Changes& changes) {
  if (control.size() != 2) return;
  ControlNode first_as_written = control.front();
  first_as_written.easing = Easing(first_as_written.easing).type();
  if (!is_dropped_control(first_as_written, control.back())) return;
  const ControlNode last = control.back();
  control.push_back({.distance = last.distance + 1, .value = last.value, .origin = kNoOrigin});
  changes.add(Change::controls_kept);
}

}  // namespace

void mend_drawing(Line& line, const TempoMap& tempo, Changes& changes) {
  // The writer leaves out empty lists.
  if (empty_text_list_hides(line)) changes.add(Change::lists_tidied);
  if (empty_paint_list_hides(line)) changes.add(Change::lists_tidied);
  if (texture_hides_text(line)) {
    line.texture.clear();
    changes.add(Change::text_uncovered);
  }
  for (Events* scale : {&line.scale_x, &line.scale_y}) {
    if (!is_unscaled(line, *scale)) continue;
    scale->push_back({.start_time = 0,
                      .end_time = tempo.seconds_at(1),
                      .start = 1,
                      .end = 1,
                      .origin = kNoOrigin});
    changes.add(Change::textures_scaled);
  }
  if (line.notes.empty()) return;
  for (const ControlKind& kind : kControlKinds) {
    if (kind.control != &Line::skew_control) keep_control(line.*kind.control, changes);
  }
}

bool gains_from_uniform_scale(const Chart& chart) {
  const auto resizes = [](const Line& line) {
    const auto is_not_one = [](const ControlNode& node) { return node.value != 1; };
    return !line.notes.empty() && std::ranges::any_of(line.size_control, is_not_one);
  };
  const auto has_sized_note = [](const Line& line) {
    return std::ranges::any_of(line.notes, [](const Note& note) { return note.size != 1; });
  };
  return std::ranges::any_of(chart.lines, resizes) &&
         std::ranges::none_of(chart.lines, has_sized_note);
}

}  // namespace chartd
