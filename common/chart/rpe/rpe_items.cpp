#include "common/chart/rpe/rpe_items.hpp"

#include "common/base/stop.hpp"
#include "common/base/text.hpp"

namespace chartd {
namespace {

float to_byte_range(double number) {
  return static_cast<float>(std::clamp<double>(number, 0, UINT8_MAX));
}

std::optional<std::array<std::uint8_t, 3>> to_bytes(const std::optional<Color>& color) {
  if (!color) return std::nullopt;
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(to_int((*color)[i])); };
  return std::array{byte(0), byte(1), byte(2)};
}

}  // namespace

std::int32_t NumberedNames::number_of(std::string name) {
  const auto [known, is_new] = numbers_.try_emplace(name, names_.size());
  if (is_new) names_.push_back(std::move(name));
  return known->second;
}

bool RpeItemReader::is_item(JsonValue& value) {
  throw_if_stopped(fields_.reading().stop);
  if (!value.is_null()) return fields_.is_object(value);
  fields_.report(Rule::chart_structure, value,
                 [&] { return say("{} is null.", "{} 的值是 null。", name_of(value)); });
  return false;
}

std::optional<double> RpeItemReader::beat(JsonValue& value) {
  if (!fields_.is_list(value)) return value.is_null() ? std::nullopt : std::optional(0.0);
  std::array<double, 3> parts{0, 0, 1};
  std::size_t count = 0;
  bool has_null = false;
  value.each_item([&](JsonValue& part) {
    const auto number = fields_.integer(part);
    has_null = has_null || !number;
    if (number && count < parts.size()) parts[count] = *number;
    ++count;
  });
  const double beat = parts[2] == 0 ? parts[0] : parts[0] + parts[1] / parts[2];
  if (count != parts.size() || has_null || std::abs(beat) > kLargestBeat) {
    fields_.report(Rule::chart_structure, value, [&] {
      return say("{} is not a beat: three numbers [a, b, c], with a + b/c within ±{:.0e}.",
                 "{} 不是有效的拍数：应为三个数字 [a, b, c]，且 a + b/c 在 ±{:.0e} 以内。",
                 name_of(value), kLargestBeat);
    });
    return 0;
  }
  if (parts[2] == 0) {
    fields_.report(Rule::beat_denominator, value, [&] {
      return say("{} is [{}, {}, 0].", "{} 的值是 [{}, {}, 0]。", name_of(value), parts[0],
                 parts[1]);
    });
  }
  return beat;
}

std::optional<Color> RpeItemReader::color(JsonValue& value) {
  if (!fields_.is_list(value)) return value.is_null() ? std::nullopt : std::optional(Color{});
  Color color{};
  std::size_t count = 0;
  value.each_item([&](JsonValue& part) {
    const auto number = fields_.integer(part);
    if (number && count < color.size()) color[count] = to_byte_range(*number);
    if (number) ++count;
  });
  if (count < color.size()) {
    fields_.report(Rule::chart_structure, value, [&] {
      return say("{} has {} numbers, not red, green and blue.",
                 "{} 有 {} 个数字，而不是红、绿、蓝三个。", name_of(value), count);
    });
  }
  return color;
}

bool RpeItemReader::read_curve_field(JsonValue& member, Curve& curve) {
  const std::string_view key = member.key();
  if (key == "easingType") {
    curve.easing = to_int(fields_.integer(member).value_or(Easing::kLinear));
  } else if (key == "easingLeft") {
    curve.clip_left = fields_.number(member).value_or(0);
  } else if (key == "easingRight") {
    curve.clip_right = fields_.number(member).value_or(1);
  } else if (key == "bezier") {
    curve.is_bezier = fields_.integer(member).value_or(0) != 0;
  } else if (key == "bezierPoints") {
    if (!fields_.is_list(member)) return true;
    std::size_t count = 0;
    member.each_item([&](JsonValue& point) {
      const auto number = fields_.number(point);
      if (number && count < curve.bezier_points.size())
        curve.bezier_points[count] = static_cast<float>(*number);
      if (number) ++count;
    });
  } else {
    return false;
  }
  return true;
}

template <typename Value>
void RpeItemReader::read_event(JsonValue& object, std::vector<BasicEvent<Value>>& events) {
  const auto value_of = [this](JsonValue& member) {
    if constexpr (std::is_same_v<Value, double>) return fields_.number(member);
    if constexpr (std::is_same_v<Value, Color>) return color(member);
    if constexpr (std::is_same_v<Value, std::string>) return fields_.text(member);
  };
  FieldReader::Item item(fields_, object);
  std::optional<double> start_beat;
  std::optional<double> end_beat;
  std::optional<Value> start;
  std::optional<Value> end;
  Curve curve;
  std::int32_t font = -1;
  object.each_member([&](JsonValue& member) {
    const std::string_view key = member.key();
    if (key == "startTime") {
      start_beat = beat(member);
    } else if (key == "endTime") {
      end_beat = beat(member);
    } else if (key == "start") {
      start = value_of(member);
    } else if (key == "end") {
      end = value_of(member);
    } else if (std::is_same_v<Value, std::string> && key == "font" &&
               member.type() == JsonValue::Type::string) {
      font = fonts_.number_of(std::string(member.text()));
    } else if (!read_curve_field(member, curve)) {
      fields_.keep_unknown(member);
    }
  });
  fields_.require(start_beat.has_value(), object, "startTime");
  fields_.require(end_beat.has_value(), object, "endTime");
  fields_.require(start.has_value(), object, "start");
  fields_.require(end.has_value(), object, "end");
  if (!item.close(start_beat)) return;
  events.push_back({.start_beat = *start_beat,
                    .end_beat = *end_beat,
                    .start = std::move(*start),
                    .end = std::move(*end),
                    .curve = curve,
                    .origin = object.index(),
                    .font = font});
}

template <typename Value>
void RpeItemReader::read_events(JsonValue& list, std::vector<BasicEvent<Value>>& events) {
  events.clear();
  if (!fields_.is_list(list)) return;
  fields_.read_items(list, events, [&](JsonValue& object) {
    if (is_item(object)) read_event(object, events);
  });
}

template void RpeItemReader::read_events(JsonValue&, std::vector<Event>&);
template void RpeItemReader::read_events(JsonValue&, std::vector<ColorEvent>&);
template void RpeItemReader::read_events(JsonValue&, std::vector<TextEvent>&);

NoteType RpeItemReader::note_type(double number, JsonValue& object) {
  const int type = to_int(number);
  if (type == number && type >= static_cast<int>(NoteType::tap) &&
      type <= static_cast<int>(NoteType::drag))
    return static_cast<NoteType>(type);
  fields_.report(Rule::note_type, object, [number] { return unknown_note_type(number); });
  return NoteType::tap;
}

bool RpeItemReader::read_note_decoration(JsonValue& member, Note& note) {
  const std::string_view key = member.key();
  if (key == "judgeArea") {
    note.judge_area = static_cast<float>(fields_.number(member).value_or(1));
  } else if (key == "tint") {
    if (const auto tint = to_bytes(color(member))) note.tint = tint;
  } else if (key == "color") {
    std::optional<Color> tint;
    if (fields_.read_dispensable([&] { tint = color(member); }) && tint) note.tint = to_bytes(tint);
  } else if (key == "tintHitEffects") {
    note.hit_effect_tint = to_bytes(color(member));
  } else if (key == "hitsound") {
    std::string name = fields_.text(member).value_or("");
    note.hitsound = trim(name).empty() ? -1 : hitsounds_.number_of(std::move(name));
  } else {
    return false;
  }
  return true;
}

void RpeItemReader::read_note(JsonValue& object, std::vector<Note>& notes) {
  FieldReader::Item item(fields_, object);
  Note note{.origin = object.index()};
  std::optional<double> type, start, end, x, above, fake, alpha, size, speed, y_offset, visible;
  object.each_member([&](JsonValue& member) {
    const std::string_view key = member.key();
    if (key == "type") {
      type = fields_.integer(member);
    } else if (key == "startTime") {
      start = beat(member);
    } else if (key == "endTime") {
      end = beat(member);
    } else if (key == "positionX") {
      x = fields_.number(member);
    } else if (key == "above") {
      above = fields_.integer(member);
    } else if (key == "isFake") {
      fake = fields_.integer(member);
    } else if (key == "alpha") {
      alpha = fields_.integer(member);
    } else if (key == "size") {
      size = fields_.number(member);
    } else if (key == "speed") {
      speed = fields_.number(member);
    } else if (key == "yOffset") {
      y_offset = fields_.number(member);
    } else if (key == "visibleTime") {
      visible = fields_.number(member);
    } else if (!read_note_decoration(member, note)) {
      fields_.keep_unknown(member);
    }
  });
  fields_.require(type.has_value(), object, "type");
  fields_.require(start.has_value(), object, "startTime");
  fields_.require(x.has_value(), object, "positionX");
  note.beat = start.value_or(0);
  note.x = x.value_or(0);
  note.above = above.value_or(1) == 1;
  note.end_beat = end.value_or(note.beat);
  note.y_offset = y_offset.value_or(note.y_offset);
  note.alpha = to_byte_range(alpha.value_or(note.alpha));
  note.size = static_cast<float>(size.value_or(note.size));
  note.speed = speed.value_or(note.speed);
  note.fake = fake.value_or(0) != 0;
  note.visible_seconds = visible.value_or(note.visible_seconds);
  if (!item.close(start)) return;
  note.type = note_type(*type, object);
  if (note.type != NoteType::hold) note.end_beat = note.beat;
  item.close(start);  // gives a note-type finding its beat too
  notes.push_back(note);
}

void RpeItemReader::read_notes(JsonValue& list, std::vector<Note>& notes) {
  notes.clear();
  if (!fields_.is_list(list)) return;
  fields_.read_items(list, notes, [&](JsonValue& object) {
    if (is_item(object)) read_note(object, notes);
  });
}

void RpeItemReader::read_control_node(JsonValue& object, const ControlKind& kind,
                                      Control& control) {
  FieldReader::Item item(fields_, object);
  const bool is_skew = kind.control == &Line::skew_control;
  std::optional<double> distance, value, easing;
  object.each_member([&](JsonValue& member) {
    if (member.key() == "x") {
      distance = fields_.number(member);
    } else if (member.key() == kind.value_key) {
      value = fields_.number(member);
    } else if (member.key() == "easing") {
      easing = fields_.integer(member);
    } else if (is_skew || member.type() == JsonValue::Type::number) {
      // Any other member is lost on purpose: a node that is written with it would be refused.
      fields_.keep_unknown(member);
    }
  });
  fields_.require(distance.has_value(), object, "x");
  if (!item.close(std::nullopt)) return;
  control.push_back({.distance = *distance,
                     .value = value.value_or(is_skew ? 0 : 1),
                     .easing = to_int(easing.value_or(Easing::kLinear)),
                     .origin = object.index()});
}

void RpeItemReader::read_control(JsonValue& list, const ControlKind& kind, Control& control) {
  control.clear();
  const auto read_nodes = [&] {
    if (!fields_.is_list(list)) return;
    fields_.reserve_items(list, control);
    list.each_item([&](JsonValue& object) {
      if (is_item(object)) read_control_node(object, kind, control);
    });
  };
  if (kind.control != &Line::skew_control) return read_nodes();
  fields_.read_dispensable(read_nodes);
}

}  // namespace chartd
