#include "common/chart/event_value.hpp"

namespace chartd {

double value_at(const Events& events, double time, double before) {
  const Event* event = ruling_event(events, time);
  if (event == nullptr) return before;
  if (time >= event->end_time || event->start == event->end) return event->end;
  return event->start + (event->end - event->start) * progress_at(*event, time);
}

double value_at(const Events& events, double time) {
  return events.empty() ? 0 : value_at(events, time, events.front().start);
}

double summed_value_at(const Line& line, Events Layer::* list, double time) {
  double sum = 0;
  for (const Layer& layer : line.layers) sum += value_at(layer.*list, time);
  return sum;
}

double control_at(const Control& control, double distance) {
  if (control.empty()) return 1;
  const auto next = std::ranges::upper_bound(control, distance, {}, &ControlNode::distance);
  if (next == control.begin()) return next->value;
  const ControlNode& before = *(next - 1);
  if (next == control.end() || next->value == before.value) return before.value;
  const double share = (distance - before.distance) / (next->distance - before.distance);
  return before.value + (next->value - before.value) * Easing(next->easing).value(share);
}

bool overshoots(const TextEvent& event) {
  if (event.start.empty() == event.end.empty() || event.end_time <= event.start_time) return false;
  constexpr int kSamples = 64;
  constexpr double kSlack = 2e-3;  // expo misses its ends by 0.001
  for (int i = 1; i < kSamples; ++i) {
    const double share = progress(event.curve, static_cast<double>(i) / kSamples);
    const double share_of_text = event.start.empty() ? share : 1 - share;
    if (share_of_text > 1 + kSlack) return true;
  }
  return false;
}

}  // namespace chartd
