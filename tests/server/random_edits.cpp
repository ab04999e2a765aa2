#include "tests/server/random_edits.hpp"

#include <algorithm>

#include "tests/support/property.hpp"

namespace chartd::test {
namespace {

constexpr int kKindsOfNote = 48;

template <typename Item>
auto any_item(std::vector<Item>& items) {
  return items.begin() + any_int(0, static_cast<int>(items.size()) - 1);
}

template <typename Item>
void insert_anywhere(std::vector<Item>& items, Item item) {
  items.insert(items.begin() + any_int(0, static_cast<int>(items.size())), std::move(item));
}

template <typename Item>
void move_any(std::vector<Item>& items) {
  const auto chosen = any_item(items);
  Item item = std::move(*chosen);
  items.erase(chosen);
  insert_anywhere(items, std::move(item));
}

}  // namespace

EditedChart::EditedChart(Lines lines) : lines_(lines) {
  for (int count = any_int(1, 6); count > 0; --count) chart_.lines.push_back(any_line());
}

Line EditedChart::any_line() {
  const Events still{{.end_time = 0.5, .end_beat = 1}};
  const auto number = static_cast<std::uint32_t>(used_notes_.size());
  used_notes_.emplace_back();
  Line line{.name = "Untitled",
            .layers = {{.move_x = still,
                        .move_y = still,
                        .rotate = still,
                        .alpha = still,
                        .speed = still,
                        .origin = number}}};
  if (lines_ == Lines::distinct) line.layers[0].move_x[0].end = 1 + number;
  for (int count = any_int(0, 8); count > 0; --count) add_note(line);
  return line;
}

void EditedChart::add_note(Line& line) {
  const int kind = any_int(0, kKindsOfNote - 1);
  std::vector<int>& used = used_notes_.at(line.layers[0].origin);
  if (std::ranges::count(used, kind) > 0) return;
  used.push_back(kind);
  const double beat = 2 + kind % 12;
  const double time = chart_.tempo.seconds_at(beat);
  insert_anywhere(line.notes, Note{.time = time,
                                   .end_time = time,
                                   .beat = beat,
                                   .end_beat = beat,
                                   .x = kind / 12 % 2 == 0 ? -100.0 : 100.0,
                                   .origin = ++last_origin_,
                                   .type = kind < 24 ? NoteType::tap : NoteType::flick,
                                   .fake = any_int(0, 9) == 0});
}

void EditedChart::edit() {
  enum Edit {
    kInsertLine,
    kRemoveLine,
    kMoveLine,
    kInsertNote,
    kRemoveNote,
    kMoveNote,
    kChangeNote,
    kOffset
  };
  std::vector<Line>& lines = chart_.lines;
  Line& line = *any_item(lines);
  const int chosen = any_int(kInsertLine, kOffset);
  if (chosen == kInsertLine) insert_anywhere(lines, any_line());
  if (chosen == kRemoveLine && lines.size() > 1) lines.erase(any_item(lines));
  if (chosen == kMoveLine) move_any(lines);
  if (chosen == kInsertNote) add_note(line);
  if (chosen == kOffset) chart_.offset_seconds = any_int(-500, 500) / 1000.0;
  if (chosen < kRemoveNote || chosen > kChangeNote || line.notes.empty()) return;
  if (chosen == kRemoveNote) line.notes.erase(any_item(line.notes));
  if (chosen == kMoveNote) move_any(line.notes);
  if (chosen == kChangeNote) {
    Note& note = *any_item(line.notes);
    note.origin = ++last_origin_;
    note.size = 1 + static_cast<float>(note.origin);
  }
}

}  // namespace chartd::test
