#include "common/scene/stage.hpp"

#include "common/scene/screen.hpp"

namespace chartd {

NotePlacement Stage::place(NoteId id, double time) const {
  const Line& line = chart_.lines[id.line];
  const LineTable& table = floors_.lines[id.line];
  return place_note(line, line_moment(chart_, line, time, table.floor.at(time)), note(id),
                    table.notes.floor[id.index], table.notes.end_floor[id.index]);
}

std::optional<bool> Stage::is_visible(NoteId id, double time) {
  const NotePlacement placed = place(id, time);
  if (!placed.shown || placed.alpha == 0 || placed.width == 0) return false;
  const auto pose = poses_.at(id.line, time);
  if (!pose) return std::nullopt;
  return is_on_screen(*pose, placed);
}

}  // namespace chartd
