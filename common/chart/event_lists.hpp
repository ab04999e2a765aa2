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
      {"moveXEvents", {"move X", "X 移动"}},
      {"moveYEvents", {"move Y", "Y 移动"}},
      {"rotateEvents", {"rotate", "旋转"}},
      {"alphaEvents", {"alpha", "透明度"}},
      {"speedEvents", {"speed", "速度"}},
      {"scaleXEvents", {"scale X", "X 缩放"}},
      {"scaleYEvents", {"scale Y", "Y 缩放"}},
      {"inclineEvents", {"incline", "倾斜"}},
      {"gifEvents", {"GIF", "GIF"}},
      {"paintEvents", {"paint", "画笔"}},
      {"colorEvents", {"colour", "颜色"}},
      {"textEvents", {"text", "文字"}},
  });
  return kInfos[static_cast<std::size_t>(kind)];
}

template <typename Owner>
struct NumberList {
  EventKind kind;
  Events Owner::*events;
};

inline constexpr auto kLayerLists = std::to_array<NumberList<Layer>>({
    {EventKind::move_x, &Layer::move_x},
    {EventKind::move_y, &Layer::move_y},
    {EventKind::rotate, &Layer::rotate},
    {EventKind::alpha, &Layer::alpha},
    {EventKind::speed, &Layer::speed},
});

/// RPE's `extended` lists, but for colour and text.
inline constexpr auto kExtendedLists = std::to_array<NumberList<Line>>({
    {EventKind::scale_x, &Line::scale_x},
    {EventKind::scale_y, &Line::scale_y},
    {EventKind::incline, &Line::incline},
    {EventKind::gif, &Line::gif},
    {EventKind::paint, &Line::paint},
});

/// One list of a line.
struct ListId {
  EventKind kind;
  std::optional<std::uint32_t> layer;  ///< the layer's origin; empty for an extended list
};

/// Calls `visit(events, id)` for the line's extended lists.
template <typename AnyLine, typename Visit>
void for_each_extended_list(AnyLine& line, const Visit& visit) {
  for (const auto& list : kExtendedLists) visit(line.*list.events, ListId{list.kind});
  visit(line.color, ListId{EventKind::color});
  visit(line.text, ListId{EventKind::text});
}

/// Calls `visit(events, id)` for every list of the line, also the empty ones.
template <typename AnyLine, typename Visit>
void for_each_list(AnyLine& line, const Visit& visit) {
  for (auto& layer : line.layers) {
    for (const auto& list : kLayerLists) visit(layer.*list.events, ListId{list.kind, layer.origin});
  }
  for_each_extended_list(line, visit);
}

struct ControlKind {
  std::string_view key;        ///< of the list in RPE's JSON
  std::string_view value_key;  ///< of a node's value
  Control Line::*control;
};

inline constexpr auto kControlKinds = std::to_array<ControlKind>({
    {"alphaControl", "alpha", &Line::alpha_control},
    {"posControl", "pos", &Line::pos_control},
    {"sizeControl", "size", &Line::size_control},
    {"skewControl", "skew", &Line::skew_control},
    {"yControl", "y", &Line::y_control},
});

/// RPE's `attachUI`, in the order of AttachedUi.
inline constexpr auto kAttachedUiNames = std::to_array<std::string_view>(
    {"", "pause", "score", "combonumber", "combo", "bar", "name", "level"});

}  // namespace chartd
