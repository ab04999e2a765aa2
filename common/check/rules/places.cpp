#include "common/check/rules/places.hpp"

namespace chartd {

Place Places::of_line(std::size_t line, std::string_view member) const {
  Place place{.file = file, .line = line};
  if (chart.format != ChartFormat::pec) {
    place.pointer = fmt::format("/judgeLineList/{}{}", line, member);
  }
  return place;
}

Place Places::of_note(std::size_t line, const Note& note) const {
  std::string_view path = "/notes";
  if (chart.format == ChartFormat::official) path = note.above ? "/notesAbove" : "/notesBelow";
  return of_item(line, path, note.origin, note.beat, note.time);
}

std::string Places::list_path(ListId list) const {
  const std::string_view key = info_of(list.kind).key;
  if (chart.format != ChartFormat::official) {
    return list.layer ? fmt::format("/eventLayers/{}/{}", *list.layer, key)
                      : fmt::format("/extended/{}", key);
  }
  switch (list.kind) {
    case EventKind::rotate: return "/judgeLineRotateEvents";
    case EventKind::alpha: return "/judgeLineDisappearEvents";
    case EventKind::speed: return "/speedEvents";
    default: return "/judgeLineMoveEvents";
  }
}

Place Places::of_item(std::size_t line, std::string_view path, std::size_t origin, double beat,
                      double seconds, std::optional<std::size_t> layer) const {
  Place place = of_line(line, fmt::format("{}/{}", path, origin));
  place.beat = beat;
  place.seconds = seconds;
  if (chart.format == ChartFormat::rpe) place.layer = layer;
  if (chart.format == ChartFormat::pec) place.text_line = origin;
  return place;
}

FixedText name_of(NoteType type) {
  constexpr std::array kChinese{"Tap", "Hold", "Flick", "Drag"};
  return {to_string(type), kChinese[static_cast<std::size_t>(type) - 1]};
}

}  // namespace chartd
