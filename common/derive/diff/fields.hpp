#pragma once

#include <tuple>

#include "common/base/json_fields.hpp"
#include "common/chart/chart.hpp"

// What a diff compares of each part of a chart. key_of() orders items by beat and tells whether
// two are the same; fields_of() shows the same values under RPE's keys.

namespace chartd::diff {

template <typename Value>
auto key_of(const Chart& /*chart*/, const BasicEvent<Value>& event) {
  const Curve& curve = event.curve;
  return std::tie(event.start_beat, event.end_beat, event.start, event.end, curve.easing,
                  curve.clip_left, curve.clip_right, curve.is_bezier, curve.bezier_points);
}

template <typename Value>
Json fields_of(const Chart& /*chart*/, const BasicEvent<Value>& event) {
  const Curve& curve = event.curve;
  return {{"endTime", format_beat(event.end_beat)},
          {"start", event.start},
          {"end", event.end},
          {"easingType", curve.easing},
          {"easingLeft", curve.clip_left},
          {"easingRight", curve.clip_right},
          {"bezier", curve.is_bezier},
          {"bezierPoints", curve.bezier_points}};
}

/// A text event with its font, which only the diff by content compares.
struct TextInFont {
  const TextEvent* event;
  std::string_view font;
};

inline auto key_of(const Chart& chart, const TextInFont& text) {
  return std::tuple_cat(key_of(chart, *text.event), std::tie(text.font));
}

inline Json fields_of(const Chart& chart, const TextInFont& text) {
  Json fields = fields_of(chart, *text.event);
  fields["font"] = text.font;
  return fields;
}

inline std::string_view hitsound_of(const Chart& chart, const Note& note) {
  return note.hitsound < 0 ? std::string_view() : chart.hitsounds.at(note.hitsound);
}

inline auto key_of(const Chart& chart, const Note& n) {
  return std::tuple_cat(
      std::tie(n.beat, n.x, n.type, n.end_beat, n.above, n.fake, n.speed, n.size, n.y_offset,
               n.alpha, n.visible_seconds, n.judge_area, n.tint, n.hit_effect_tint),
      std::tuple(hitsound_of(chart, n)));
}

Json fields_of(const Chart& chart, const Note& note);

inline auto key_of(const Chart& /*chart*/, const TempoChange& change) {
  return std::tie(change.beat, change.bpm);
}

inline Json fields_of(const Chart& /*chart*/, const TempoChange& change) {
  return {{"bpm", change.bpm}};
}

/// All but its notes and events.
Json fields_of(const Line& line);

}  // namespace chartd::diff
