#include "server/playtest/series/placement.hpp"

#include <algorithm>

#include "common/derive/diff/line_match.hpp"
#include "server/playtest/position_map.hpp"

namespace chartd::server {
namespace {

std::uint32_t outlined_index(const NoteIndex& notes, const NoteIndex::Entry& note) {
  return notes.outline.lines[note.line].first_note + note.note;
}

}  // namespace

Placement::Placement(const NoteIndex& played, const NoteIndex& shown) {
  const LineMatch lines = match_lines(played.outline, shown.outline);
  const auto same_outlined = match_notes(played.outline, shown.outline, lines);
  std::vector<std::uint32_t> note_of_outlined(shown.outline.notes.size());
  for (std::uint32_t note = 0; note < shown.entries.size(); ++note) {
    note_of_outlined[outlined_index(shown, shown.entries[note])] = note;
  }

  std::optional<PositionMap> positions;
  std::vector<bool> is_unchanged(shown.entries.size());
  places.reserve(played.entries.size());
  for (std::uint32_t note = 0; note < played.entries.size(); ++note) {
    const NoteIndex::Entry& old = played.entries[note];
    const std::uint32_t outlined = outlined_index(played, old);
    if (const std::optional<std::uint32_t> same = same_outlined[outlined]) {
      const std::uint32_t now = note_of_outlined[*same];
      places.push_back({.same_note = now, .position = shown.entries[now].position});
      is_unchanged[now] =
          played.outline.notes[outlined].approach == shown.outline.notes[*same].approach;
      continue;
    }
    if (!positions) positions.emplace(played, shown);
    const double position = (*positions)(old.position);
    places.push_back({.position = position});
    differences.push_back(
        {.passage = {.start = position, .end = position + (old.end_position - old.position)},
         .line = lines.later[old.line],
         .lost_note = note});
  }

  for (std::uint32_t note = 0; note < shown.entries.size(); ++note) {
    if (is_unchanged[note]) continue;
    const NoteIndex::Entry& now = shown.entries[note];
    differences.push_back({.passage = {.start = now.position, .end = now.end_position},
                           .line = now.line,
                           .shown_note = note});
  }
  std::ranges::stable_sort(differences, {}, &Difference::position);
}

}  // namespace chartd::server
