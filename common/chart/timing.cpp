#include "common/chart/timing.hpp"

#include <algorithm>

#include "common/chart/event_lists.hpp"

namespace chartd {
namespace {

template <typename List, typename Key>
void sort_stably(List& list, Key key) {
  if (!std::ranges::is_sorted(list, {}, key)) std::ranges::stable_sort(list, {}, key);
}

}  // namespace

void compute_times(Chart& chart) {
  for (Line& line : chart.lines) {
    const auto seconds_at = [&](double beat) {
      return chart.tempo.seconds_at(beat) * line.bpm_factor;
    };
    for (Note& note : line.notes) {
      note.time = seconds_at(note.beat);
      note.end_time = seconds_at(note.end_beat);
    }
    for_each_list(line, [&]<typename Value>(std::vector<BasicEvent<Value>>& events, ListId) {
      for (auto& event : events) {
        event.start_time = seconds_at(event.start_beat);
        event.end_time = seconds_at(event.end_beat);
      }
      sort_stably(events, &BasicEvent<Value>::start_time);
    });
    for (const ControlKind& kind : kControlKinds) {
      sort_stably(line.*kind.control, &ControlNode::distance);
    }
  }
}

}  // namespace chartd
