#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/base/language.hpp"
#include "common/chart/chart.hpp"

// The kinds of list that a line has, for code that treats them all alike.

namespace chartd {

// clang-format off
enum class EventKind : std::uint8_t {
  move_x, move_y, rotate, alpha, speed, scale_x, scale_y, incline, gif, paint, color, text
};
// clang-format on

struct EventKindInfo {
  std::string_view key;  ///< in RPE's JSON
  FixedText name;
};

inline const EventKindInfo& info_of(EventKind kind) {
  static constexpr auto kInfos = std::to_array<EventKindInfo>({
      {.key = "moveXEvents", .name = {"move X", "X 移动"}},
      {.key = "moveYEvents", .name = {"move Y", "Y 移动"}},
      {.key = "rotateEvents", .name = {"rotate", "旋转"}},
      {.key = "alphaEvents", .name = {"alpha", "透明度"}},
      {.key = "speedEvents", .name = {"speed", "速度"}},
      {.key = "scaleXEvents", .name = {"scale X", "X 缩放"}},
      {.key = "scaleYEvents", .name = {"scale Y", "Y 缩放"}},
      {.key = "inclineEvents", .name = {"incline", "倾斜"}},
      {.key = "gifEvents", .name = {"GIF", "GIF"}},
      {.key = "paintEvents", .name = {"paint", "画笔"}},
      {.key = "colorEvents", .name = {"colour", "颜色"}},
      {.key = "textEvents", .name = {"text", "文字"}},
  });
  return kInfos[static_cast<std::size_t>(kind)];
}

template <typename Owner>
struct NumberList {
  EventKind kind;
  Events Owner::* events;
};

inline constexpr auto kLayerLists = std::to_array<NumberList<Layer>>({
    {.kind = EventKind::move_x, .events = &Layer::move_x},
    {.kind = EventKind::move_y, .events = &Layer::move_y},
    {.kind = EventKind::rotate, .events = &Layer::rotate},
    {.kind = EventKind::alpha, .events = &Layer::alpha},
    {.kind = EventKind::speed, .events = &Layer::speed},
});

/// RPE's `extended` lists, but for colour and text.
inline constexpr auto kExtendedLists = std::to_array<NumberList<Line>>({
    {.kind = EventKind::scale_x, .events = &Line::scale_x},
    {.kind = EventKind::scale_y, .events = &Line::scale_y},
    {.kind = EventKind::incline, .events = &Line::incline},
    {.kind = EventKind::gif, .events = &Line::gif},
    {.kind = EventKind::paint, .events = &Line::paint},
});

/// One list of a line.
struct ListId {
  EventKind kind;
  std::optional<std::uint32_t> layer;  ///< the layer's origin; empty for an extended list
};

/// Calls `visit(events, id)` for the line's extended lists.
template <typename AnyLine, typename Visit>
void for_each_extended_list(AnyLine& line, const Visit& visit) {
  for (const auto& list : kExtendedLists) visit(line.*list.events, ListId{.kind = list.kind});
  visit(line.color, ListId{.kind = EventKind::color});
  visit(line.text, ListId{.kind = EventKind::text});
}

/// Calls `visit(events, id)` for every list of the line, also the empty ones.
template <typename AnyLine, typename Visit>
void for_each_list(AnyLine& line, const Visit& visit) {
  for (auto& layer : line.layers) {
    for (const auto& list : kLayerLists)
      visit(layer.*list.events, ListId{.kind = list.kind, .layer = layer.origin});
  }
  for_each_extended_list(line, visit);
}

struct ControlKind {
  std::string_view key;        ///< of the list in RPE's JSON
  std::string_view value_key;  ///< of a node's value
  Control Line::* control;
};

inline constexpr auto kControlKinds = std::to_array<ControlKind>({
    {.key = "alphaControl", .value_key = "alpha", .control = &Line::alpha_control},
    {.key = "posControl", .value_key = "pos", .control = &Line::pos_control},
    {.key = "sizeControl", .value_key = "size", .control = &Line::size_control},
    {.key = "skewControl", .value_key = "skew", .control = &Line::skew_control},
    {.key = "yControl", .value_key = "y", .control = &Line::y_control},
});

/// RPE's `attachUI`, in the order of AttachedUi.
inline constexpr auto kAttachedUiNames = std::to_array<std::string_view>(
    {"", "pause", "score", "combonumber", "combo", "bar", "name", "level"});

}  // namespace chartd
