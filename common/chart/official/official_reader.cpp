#include "common/chart/official/official_reader.hpp"

#include <algorithm>

#include "common/base/stop.hpp"
#include "common/chart/alpha.hpp"
#include "common/chart/json/field_reader.hpp"

namespace chartd {
namespace {

constexpr double kTicksPerBeat = 32;
/// Some converters write this for version 3.
constexpr double kAliasOfVersion3 = 3473;
constexpr double kOfficialSpeedScale = 4.5;
constexpr double kNoteXPx = 0.05625 * kCanvasWidth;

/// The numbers of one note or event, by key.
template <std::size_t Size>
using Numbers = std::array<std::optional<double>, Size>;

class OfficialReader {
 public:
  explicit OfficialReader(ChartReading& reading) : reading_(reading), fields_(reading) {}

  std::optional<Chart> read(std::string& text) {
    const Shape* shape = reading_.acceptance == nullptr ? nullptr : &reading_.acceptance->official;
    if (!fields_.read_root(text, shape, [this](JsonValue& root) { read_root(root); }))
      return std::nullopt;
    if (!is_usable_) return std::nullopt;
    const double bpm = bpms_.empty() ? TempoChange().bpm : bpms_.front();
    chart_.tempo = TempoMap({{.beat = 0, .bpm = bpm}});
    for (std::size_t i = 0; i < chart_.lines.size(); ++i) {
      chart_.lines[i].bpm_factor = bpm / bpms_[i];
      moves_to_canvas(chart_.lines[i].layers.front());
    }
    compute_times(chart_);
    return std::move(chart_);
  }

 private:
  void read_root(JsonValue& root) {
    bool has_lines = false;
    root.each_member([&](JsonValue& member) {
      if (member.key() == "formatVersion") {
        read_version(member);
      } else if (member.key() == "offset") {
        chart_.offset_seconds = fields_.number(member).value_or(0);
      } else if (member.key() == "judgeLineList") {
        chart_.lines.clear();
        bpms_.clear();
        has_lines = member.type() == JsonValue::Type::array;
        if (has_lines) member.each_item([this](JsonValue& line) { read_line(line); });
      }
    });
    fields_.require(has_lines, root, "judgeLineList");
    fields_.require(version_.has_value(), root, "formatVersion");
    is_usable_ = is_usable_ && has_lines && version_.has_value();
  }

  void read_version(JsonValue& value) {
    version_ = fields_.integer(value);
    if (version_ == kAliasOfVersion3) version_ = 3;
    if (!version_ || version_ == 1 || version_ == 3) return;
    is_usable_ = false;
    fields_.report(Rule::chart_structure, value, [&] {
      return say("formatVersion is {}, not 1 or 3.", "formatVersion 的值是 {}，而不是 1 或 3。",
                 shown(value));
    });
  }

  void read_line(JsonValue& object) {
    reading_.allow_lines(chart_.lines.size() + 1);
    Line& line = chart_.lines.emplace_back();
    Layer& layer = line.layers.emplace_back();
    std::vector<Note> below;
    double bpm = 0;
    const auto read_member = [&](JsonValue& member) {
      const std::string_view key = member.key();
      if (key == "bpm") bpm = fields_.number(member).value_or(0);
      if (key == "notesAbove") line.notes = notes(member, /*above=*/true);
      if (key == "notesBelow") below = notes(member, /*above=*/false);
      if (key == "speedEvents")
        layer.speed = events(member, {"value", "value"}, kOfficialSpeedScale);
      if (key == "judgeLineRotateEvents") layer.rotate = events(member, {"start", "end"}, -1);
      if (key == "judgeLineDisappearEvents")
        layer.alpha = events(member, {"start", "end"}, kOpaqueAlpha);
      if (key == "judgeLineMoveEvents") read_moves(member, layer);
    };
    if (fields_.is_object(object)) object.each_member(read_member);
    line.notes.insert(line.notes.end(), below.begin(), below.end());
    bpms_.push_back(bpm);
    if (bpm > 0) return;
    is_usable_ = false;
    fields_.report(Rule::bpm_invalid, object, [] {
      return Text{"The line has no bpm above 0.", "判定线没有大于 0 的 bpm。"};
    });
  }

  /// Reads the numbers under `keys`, of which those marked in `needed` must be there. The first two
  /// are in ticks, and come back in beats. Empty if the item has an error.
  template <std::size_t Size>
  std::optional<Numbers<Size>> numbers(JsonValue& object,
                                       const std::array<std::string_view, Size>& keys,
                                       const std::array<bool, Size>& needed) {
    FieldReader::Item item(fields_, object);
    throw_if_stopped(reading_.stop);
    Numbers<Size> values;
    const auto read_member = [&](JsonValue& member) {
      if (std::ranges::find(keys, member.key()) == keys.end()) return;
      const auto number = fields_.number(member);
      for (std::size_t i = 0; i < Size; ++i) {
        if (keys[i] == member.key()) values[i] = number;
      }
    };
    if (fields_.is_object(object)) object.each_member(read_member);
    for (std::size_t i = 0; i < Size; ++i) {
      // A speed event has one key for both its start and its end, and lacks it only once.
      const bool repeats = i > 0 && keys[i] == keys[i - 1];
      fields_.require(values[i] || !needed[i] || repeats, object, keys[i]);
    }
    for (std::size_t i = 0; i < 2; ++i) {
      if (values[i]) values[i] = *values[i] / kTicksPerBeat;
      if (std::abs(values[i].value_or(0)) <= kLargestBeat) continue;
      fields_.report(Rule::chart_structure, object,
                     [&] { return say("{} is too large.", "{} 的值过大。", keys[i]); });
      values[i].reset();
    }
    return item.close(values[0]) ? std::optional(values) : std::nullopt;
  }

  std::vector<Note> notes(JsonValue& list, bool above) {
    constexpr std::array kTypes{NoteType::tap, NoteType::drag, NoteType::hold, NoteType::flick};
    std::vector<Note> notes;
    if (!fields_.is_list(list)) return notes;
    fields_.reserve_items(list, notes);
    list.each_item([&](JsonValue& object) {
      const auto values = numbers<5>(object, {"time", "holdTime", "type", "positionX", "speed"},
                                     {true, false, true, true, false});
      if (!values) return;
      const auto& [beat, length, type, x, speed] = *values;
      Note note{.beat = *beat, .x = *x * kNoteXPx, .origin = object.index(), .above = above};
      const double number = *type;
      if (number >= 1 && number <= 4 && number == std::floor(number)) {
        note.type = kTypes[to_int(number) - 1];
      } else {
        FieldReader::Item item(fields_, object);
        fields_.report(Rule::note_type, object, [number] { return unknown_note_type(number); });
        item.close(beat);
      }
      const bool is_hold = note.type == NoteType::hold;
      note.end_beat = note.beat + (is_hold ? length.value_or(0) : 0);
      note.speed = is_hold ? 1 : speed.value_or(1);
      notes.push_back(note);
    });
    return notes;
  }

  Events events(JsonValue& list, std::array<std::string_view, 2> keys, double scale) {
    Events events;
    if (!fields_.is_list(list)) return events;
    fields_.reserve_items(list, events);
    list.each_item([&](JsonValue& object) {
      const auto values =
          numbers<4>(object, {"startTime", "endTime", keys[0], keys[1]}, {true, true, true, true});
      if (!values) return;
      const auto& [from, to, start, end] = *values;
      events.push_back({.start_beat = *from,
                        .end_beat = *to,
                        .start = *start * scale,
                        .end = *end * scale,
                        .origin = object.index()});
    });
    return events;
  }

  /// Keeps the file's numbers, since the version that gives their meaning may come later.
  void read_moves(JsonValue& list, Layer& layer) {
    layer.move_x.clear();
    layer.move_y.clear();
    if (!fields_.is_list(list)) return;
    fields_.reserve_items(list, layer.move_x);
    fields_.reserve_items(list, layer.move_y);
    list.each_item([&](JsonValue& object) {
      const auto values =
          numbers<6>(object, {"startTime", "endTime", "start", "end", "start2", "end2"},
                     {true, true, true, true, false, false});
      if (!values) return;
      const auto& [from, to, start, end, start_y, end_y] = *values;
      layer.move_x.push_back({.start_beat = *from,
                              .end_beat = *to,
                              .start = *start,
                              .end = *end,
                              .origin = object.index()});
      layer.move_y.push_back({.start_beat = *from,
                              .end_beat = *to,
                              .start = start_y.value_or(0),
                              .end = end_y.value_or(0),
                              .origin = object.index()});
    });
  }

  void moves_to_canvas(Layer& layer) const {
    const auto convert = [this](double& x, double& y) {
      if (version_ == 1) {
        // Version 1 packs a point into one number, 1000 x + y, on a canvas of its own.
        constexpr double kXFactor = 1000;
        constexpr double kWidth = 880;
        constexpr double kHeight = 520;
        const double packed_x = std::floor(x / kXFactor);
        y = (x - kXFactor * packed_x) / kHeight;
        x = packed_x / kWidth;
      }
      x = (x - 0.5) * kCanvasWidth;
      y = (y - 0.5) * kCanvasHeight;
    };
    for (std::size_t i = 0; i < layer.move_x.size(); ++i) {
      convert(layer.move_x[i].start, layer.move_y[i].start);
      convert(layer.move_x[i].end, layer.move_y[i].end);
    }
  }

  ChartReading& reading_;
  FieldReader fields_;
  Chart chart_{.format = ChartFormat::official};
  std::vector<double> bpms_;
  std::optional<double> version_;
  bool is_usable_ = true;
};

}  // namespace

std::optional<Chart> read_official(std::string& text, ChartReading& reading) {
  return OfficialReader(reading).read(text);
}

}  // namespace chartd
