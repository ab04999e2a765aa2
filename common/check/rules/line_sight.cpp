#include "common/check/rules/line_sight.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace chartd {
namespace {

/// Whether the list may rise above 0 before `time`, here or in Phira, which runs a first event
/// backwards.
bool may_be_opaque_before(const Events& alpha, double time) {
  if (alpha.empty()) return false;
  const Event& first = alpha.front();
  const bool only_rises =
      first.end >= first.start && !first.curve.is_bezier && Easing(first.curve.easing).is_linear();
  if (first.start > 0 || (first.start_time > 0 && first.start != first.end && !only_rises))
    return true;
  for (const Event& event : alpha) {
    if (event.start_time >= time) break;
    if (event.start > 0 || event.end > 0) return true;
  }
  return false;
}

}  // namespace

bool LineSight::may_show_before(std::uint32_t line, double time) {
  // Each line of a family asks again, so a larger one would take quadratic time.
  constexpr std::size_t kLargestFamily = 32;
  if (children_.empty()) {
    children_.resize(chart_.lines.size());
    for (std::uint32_t child = 0; child < chart_.lines.size(); ++child) {
      if (const auto father = chart_.lines[child].father) children_[*father].push_back(child);
    }
  }
  std::vector<std::uint32_t> family{line};
  for (std::size_t i = 0; i < family.size(); ++i) {
    const std::vector<std::uint32_t>& children = children_[family[i]];
    if (family.size() + children.size() > kLargestFamily || may_show_itself(family[i], time))
      return true;
    family.insert(family.end(), children.begin(), children.end());
  }
  return false;
}

bool LineSight::may_show_itself(std::uint32_t line, double time) {
  constexpr double kJustBeforeSeconds = 1e-3;
  // The line may be anywhere near the screen meanwhile, so only a far note is surely off it.
  constexpr double kOutOfSightPx = 2 * kCanvasWidth;
  const Line& model = chart_.lines[line];
  const auto is_opaque = [&](const Layer& layer) {
    return may_be_opaque_before(layer.alpha, time);
  };
  if (std::ranges::any_of(model.layers, is_opaque)) return true;
  for (std::uint32_t index = 0; index < model.notes.size(); ++index) {
    if (model.notes[index].time <= time) return true;
    for (const double moment : {0.0, time / 2, time - kJustBeforeSeconds}) {
      const NotePlacement placed = stage_.place({.line = line, .index = index}, moment);
      if (placed.shown && placed.alpha > 0 && std::abs(placed.head.y) < kOutOfSightPx) return true;
    }
  }
  return false;
}

}  // namespace chartd
