#pragma once

#include <cstdint>
#include <optional>

#include "common/floor/floor_table.hpp"
#include "common/scene/note_placement.hpp"
#include "common/scene/pose_finder.hpp"

namespace chartd {

/// A note, by its line's index and its own in that line.
struct NoteId {
  std::uint32_t line = 0;
  std::uint32_t index = 0;
};

/// Where the notes of a chart are at any time. The chart and its table must outlive it.
class Stage {
 public:
  Stage(const Chart& chart, const FloorTable& floors)
      : chart_(chart), floors_(floors), poses_(chart) {}

  const Note& note(NoteId id) const { return chart_.lines[id.line].notes[id.index]; }
  PoseFinder& poses() { return poses_; }

  NotePlacement place(NoteId id, double time) const;

  /// Whether a player can see some of the note. Empty where PoseFinder gives up.
  std::optional<bool> is_visible(NoteId id, double time);

 private:
  const Chart& chart_;
  const FloorTable& floors_;
  PoseFinder poses_;
};

}  // namespace chartd
