#include "server/playtest/note_index.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "server/library/stored_package.hpp"

namespace chartd::server {
namespace {

template <typename Item>
void put(std::string& bytes, const std::vector<Item>& items) {
  const std::size_t size = items.size() * sizeof(Item);
  bytes.append(reinterpret_cast<const char*>(&size), sizeof size);
  if (size > 0) bytes.append(reinterpret_cast<const char*>(items.data()), size);
}

void take_raw(std::string_view& bytes, void* target, std::size_t size) {
  if (size > bytes.size()) throw std::runtime_error("a cached note index is cut short");
  if (size > 0) std::memcpy(target, bytes.data(), size);
  bytes.remove_prefix(size);
}

template <typename Item>
std::vector<Item> take(std::string_view& bytes) {
  std::size_t size = 0;
  take_raw(bytes, &size, sizeof size);
  std::vector<Item> items(size / sizeof(Item));
  take_raw(bytes, items.data(), items.size() * sizeof(Item));
  return items;
}

}  // namespace

NoteIndex::NoteIndex(const Chart& chart, double chart_offset_seconds)
    : tempo(chart.tempo), offset_seconds(chart_offset_seconds) {
  for (std::uint32_t line = 0; line < chart.lines.size(); ++line) {
    for (std::uint32_t index = 0; index < chart.lines[line].notes.size(); ++index) {
      const Note& note = chart.lines[line].notes[index];
      if (note.fake) continue;
      entries.push_back({.line = line,
                         .note = index,
                         .beat = note.beat,
                         .position = note.time + offset_seconds,
                         .type = static_cast<std::uint64_t>(note.type)});
    }
  }
}

const NoteIndex::Entry* NoteIndex::find(std::int64_t line, std::int64_t note) const {
  const auto place = [](const Entry& e) {
    return std::pair<std::int64_t, std::int64_t>(e.line, e.note);
  };
  const auto found = std::ranges::lower_bound(entries, std::pair(line, note), {}, place);
  return found != entries.end() && place(*found) == std::pair(line, note) ? &*found : nullptr;
}

std::string NoteIndex::to_bytes() const {
  std::string bytes;
  put(bytes, entries);
  put(bytes, tempo.changes());
  put(bytes, std::vector{offset_seconds});
  return bytes;
}

NoteIndex NoteIndex::from_bytes(std::string_view bytes) {
  NoteIndex index;
  index.entries = take<Entry>(bytes);
  index.tempo = TempoMap(take<TempoChange>(bytes));
  index.offset_seconds = take<double>(bytes).at(0);
  return index;
}

Derivation derive_note_index(Library& library, const std::string& id) {
  const auto build = [&library, id](DerivedOutput& out, const std::stop_token& stop) {
    return load_stored({.library = library, .id = id, .stop = stop}).map([&](const auto& loaded) {
      out.append(NoteIndex(loaded->chart.value(), loaded->offset_seconds).to_bytes());
    });
  };
  return {.key = {.owner = id, .name = "notes.bin"}, .build = build, .queue = Queue::playback};
}

}  // namespace chartd::server
