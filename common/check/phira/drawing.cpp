#include "common/check/phira/drawing.hpp"

#include <cmath>

namespace chartd {
namespace {

/// A line that moves a part of the interface is never drawn itself.
bool is_drawn(const Line& line) { return line.attached_ui == AttachedUi::none; }

bool is_neutral(const ControlNode& node) {
  constexpr double kPhirasTolerance = 1e-4;
  return std::abs(node.value - 1) < kPhirasTolerance;
}

}  // namespace

bool texture_hides_text(const Line& line) {
  return is_drawn(line) && !line.texture.empty() && !line.text.empty();
}

bool is_unscaled(const Line& line, const Events& scale) {
  return is_drawn(line) && !line.texture.empty() && line.text.empty() && scale.empty();
}

bool empty_paint_list_hides(const Line& line) {
  return is_drawn(line) && line.texture.empty() && line.listed.paint && line.paint.empty();
}

bool empty_text_list_hides(const Line& line) {
  return is_drawn(line) && line.texture.empty() && line.listed.text && line.text.empty() &&
         line.paint.empty();
}

bool is_dropped_control(const ControlNode& first, const ControlNode& second) {
  return first.easing == Easing::kLinear && is_neutral(first) && !is_neutral(second);
}

}  // namespace chartd
