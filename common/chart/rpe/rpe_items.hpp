#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/chart/event_lists.hpp"
#include "common/chart/json/field_reader.hpp"

namespace chartd {

/// Reads the items of an RPE chart's lists. They get their beats, and not yet their seconds.
/// Each list replaces what its target held, since of two equal keys the last wins.
class RpeItemReader {
 public:
  explicit RpeItemReader(FieldReader& fields) : fields_(fields) {}

  /// Whether a list's entry is an object. Anything else, null too, is an error.
  bool is_item(JsonValue& value);
  std::optional<double> beat(JsonValue& value);

  /// For events of numbers, colours and text.
  template <typename Value>
  void read_events(JsonValue& list, std::vector<BasicEvent<Value>>& events);
  void read_notes(JsonValue& list, std::vector<Note>& notes);
  void read_control(JsonValue& list, const ControlKind& kind, Control& control);

  /// What the notes' `hitsound` indices refer to.
  std::vector<std::string> take_hitsounds() { return std::move(hitsounds_); }

 private:
  template <typename Value>
  void read_event(JsonValue& object, std::vector<BasicEvent<Value>>& events);
  void read_note(JsonValue& object, std::vector<Note>& notes);
  void read_control_node(JsonValue& object, const ControlKind& kind, Control& control);
  bool read_curve_field(JsonValue& member, Curve& curve);
  bool read_note_decoration(JsonValue& member, Note& note);
  std::optional<Color> color(JsonValue& value);
  NoteType note_type(double number, JsonValue& object);

  FieldReader& fields_;
  std::vector<std::string> hitsounds_;
  std::unordered_map<std::string, std::int32_t> hitsound_indices_;
};

}  // namespace chartd
