#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/chart/event_lists.hpp"
#include "common/chart/json/field_reader.hpp"

namespace chartd {

/// Gives each distinct name a number, in the order in which they come.
class NumberedNames {
 public:
  std::int32_t number_of(std::string name);
  std::vector<std::string> take() { return std::move(names_); }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::int32_t> numbers_;
};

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
  std::vector<std::string> take_hitsounds() { return hitsounds_.take(); }
  /// What the text events' `font` indices refer to.
  std::vector<std::string> take_fonts() { return fonts_.take(); }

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
  NumberedNames hitsounds_;
  NumberedNames fonts_;
};

}  // namespace chartd
