#pragma once

#include <algorithm>
#include <vector>

#include "common/chart/chart.hpp"

namespace chartd {

/// The event that rules at `time`, or null before the first.
template <typename Value>
const BasicEvent<Value>* ruling_event(const std::vector<BasicEvent<Value>>& events, double time) {
  const auto next = std::ranges::upper_bound(events, time, {}, &BasicEvent<Value>::start_time);
  return next == events.begin() ? nullptr : &*(next - 1);
}

/// The share of the way from `start` to `end`, at a time no earlier than the event's start.
template <typename Value>
double progress_at(const BasicEvent<Value>& event, double time) {
  if (time >= event.end_time) return 1;
  return progress(event.curve, (time - event.start_time) / (event.end_time - event.start_time));
}

/// Whether the event has a length and an easing, so that speed models may disagree on it.
inline bool is_eased(const Event& event) {
  return !Easing(event.curve.easing).is_linear() && event.end_time > event.start_time;
}

/// The value of a list other than speed, or `before` until its first event starts.
double value_at(const Events& events, double time, double before);

/// As above, with the first event's `start` until it starts, and 0 for an empty list.
double value_at(const Events& events, double time);

/// The sum over a line's layers of one list, such as &Layer::alpha.
double summed_value_at(const Line& line, Events Layer::* list, double time);

/// A control's multiplier at `distance` px from the line. It is 1 with no nodes.
double control_at(const Control& control, double distance);

/// Whether a text event from or to empty text asks for more than all of its text. Less than
/// none of it does no harm.
bool overshoots(const TextEvent& event);

}  // namespace chartd
