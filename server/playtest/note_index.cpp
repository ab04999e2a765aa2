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

NoteIndex::NoteIndex(const Chart& chart, double total_offset_seconds, const std::stop_token& stop)
    : tempo(chart.tempo),
      offset_seconds(total_offset_seconds),
      outline(outline_of(chart, stop)),
      format(chart.format),
      own_offset_seconds(chart.offset_seconds) {
  for (std::uint32_t line = 0; line < chart.lines.size(); ++line) {
    for (std::uint32_t index = 0; index < chart.lines[line].notes.size(); ++index) {
      const Note& note = chart.lines[line].notes[index];
      if (note.fake) continue;
      entries.push_back({.line = line,
                         .note = index,
                         .beat = note.beat,
                         .position = note.time + offset_seconds,
                         .end_position = std::max(note.time, note.end_time) + offset_seconds,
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
  put(bytes, std::vector{offset_seconds, own_offset_seconds});
  put(bytes, outline.lines);
  put(bytes, outline.notes);
  put(bytes, outline.event_samples);
  put(bytes, std::vector(chart_file.begin(), chart_file.end()));
  put(bytes, std::vector{format});
  return bytes;
}

NoteIndex NoteIndex::from_bytes(std::string_view bytes) {
  NoteIndex index;
  index.entries = take<Entry>(bytes);
  index.tempo = TempoMap(take<TempoChange>(bytes));
  const std::vector<double> offsets = take<double>(bytes);
  index.offset_seconds = offsets.at(0);
  index.own_offset_seconds = offsets.at(1);
  index.outline.lines = take<ChartOutline::Line>(bytes);
  index.outline.notes = take<ChartOutline::Note>(bytes);
  index.outline.event_samples = take<std::uint64_t>(bytes);
  const std::vector<char> file = take<char>(bytes);
  index.chart_file.assign(file.begin(), file.end());
  index.format = take<ChartFormat>(bytes).at(0);
  return index;
}

Derivation derive_note_index(Library& library, const std::string& id) {
  const auto build = [&library, id](DerivedOutput& out, const std::stop_token& stop) {
    return load_stored({.library = library, .id = id, .stop = stop}).map([&](const auto& loaded) {
      NoteIndex index(loaded->chart.value(), loaded->offset_seconds, stop);
      index.chart_file = loaded->info.chart;
      out.append(index.to_bytes());
    });
  };
  return {.key = {.owner = id, .name = "notes2.bin"}, .build = build, .queue = Queue::playback};
}

std::optional<NoteIndex> load_note_index(Library& library, const std::string& id,
                                         const std::stop_token& stop) {
  const Outcome<Content> bytes = library.derived().obtain(derive_note_index(library, id), stop);
  if (!bytes) return std::nullopt;
  return NoteIndex::from_bytes(bytes->read_all());
}

}  // namespace chartd::server
