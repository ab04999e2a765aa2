#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "common/base/stop.hpp"
#include "common/chart/event_value.hpp"
#include "common/check/rules/chart_rules.hpp"

namespace chartd {
namespace {

/// Beats that differ by less were meant to be equal: a file's fractions and floats round them.
constexpr double kBeatSlack = 1e-6;

template <typename Value>
bool is_same_event(const BasicEvent<Value>& a, const BasicEvent<Value>& b) {
  const auto parts = [](const BasicEvent<Value>& event) {
    const Curve& curve = event.curve;
    return std::tie(event.start_beat, event.end_beat, event.start, event.end, curve.easing,
                    curve.clip_left, curve.clip_right, curve.is_bezier, curve.bezier_points);
  };
  return parts(a) == parts(b);
}

void check_events_after_music(RuleContext& context, std::size_t line) {
  if (!context.inspection.music_seconds) return;
  const double end = *context.inspection.music_seconds - context.inspection.offset_seconds;
  std::ptrdiff_t count = 0;
  double first_time = HUGE_VAL;
  std::function<Place()> first_place;
  for_each_list(context.chart.lines[line],
                [&]<typename Value>(const std::vector<BasicEvent<Value>>& events, ListId list) {
                  const auto late =
                      std::ranges::upper_bound(events, end, {}, &BasicEvent<Value>::start_time);
                  count += events.end() - late;
                  if (late == events.end() || late->start_time >= first_time) return;
                  first_time = late->start_time;
                  first_place = [&context, line, list, late] {
                    return context.places.of_event(line, list, *late);
                  };
                });
  if (count == 0) return;
  context.findings.add_lazily(Rule::event_after_music, [&] {
    const Text others =
        count == 1 ? Text{}
                   : say(" The line has {} such events.", "这条线共有 {} 个这样的事件。", count);
    return Detail{
        .message = say("This event starts {:.3f} s after the music ends.{}",
                       "这个事件在音乐结束 {:.3f} 秒后才开始。{}", first_time - end, others),
        .place = first_place()};
  });
}

template <typename Value>
class ListRules {
 public:
  using Item = BasicEvent<Value>;

  ListRules(RuleContext& context, std::size_t line, ListId list)
      : context_(context),
        line_(line),
        list_(list),
        is_rpe_(context.chart.format == ChartFormat::rpe),
        // Outside RPE, one event moves both x and y; the x list stands for it.
        is_xy_move_(!is_rpe_ && list.kind == EventKind::move_x),
        name_(is_xy_move_ ? FixedText{"move", "移动"} : info_of(list.kind).name) {}

  void check(const std::vector<Item>& events) {
    if (events.empty() || (!is_rpe_ && list_.kind == EventKind::move_y)) return;
    if (context_.chart.format != ChartFormat::pec) check_order(events);
    if (is_rpe_) check_start(events.front());
    for (std::size_t i = 0; i < events.size(); ++i) {
      check_event(events[i]);
      if (i > 0 && !repeats_previous(events, i)) check_overlap(events[i - 1], events[i]);
    }
  }

 private:
  template <typename Message>
  void report(Rule rule, const Item& event, const Message& message,
              Breaks breaks = Breaks::nothing) {
    context_.findings.add_lazily(rule, breaks, [&] {
      return Detail{.message = message(), .place = context_.places.of_event(line_, list_, event)};
    });
  }

  bool changes(const Item& event) const { return is_xy_move_ || event.start != event.end; }

  void check_order(const std::vector<Item>& events) {
    const auto stray = std::ranges::is_sorted_until(events, {}, &Item::origin);
    if (stray == events.end()) return;
    report(Rule::event_order, *(stray - 1), [&] {
      return say("This {} event is listed after the one at beat {}.",
                 "这个{}事件排在第 {} 拍的事件之后。", name_, format_beat(stray->start_beat));
    });
  }

  void check_start(const Item& first) {
    // For the other lists, Phira puts in a first value of its own.
    const bool is_run_backwards =
        list_.layer || list_.kind == EventKind::scale_x || list_.kind == EventKind::scale_y;
    const bool moves_notes = list_.kind == EventKind::speed && first.start != Value{};
    if (!is_run_backwards || first.start_time <= 0 || !(changes(first) || moves_notes)) return;
    if (!context_.sight.may_show_before(static_cast<std::uint32_t>(line_), first.start_time))
      return;
    report(Rule::event_late_start, first, [&] {
      return say("This is the first {} event; before it, Phira runs it backwards.",
                 "这是第一个{}事件；在它开始之前，Phira 会把它向前反推。", name_);
    });
  }

  void check_event(const Item& event) {
    if (event.end_beat < event.start_beat - kBeatSlack) {
      report(Rule::event_reversed, event, [&] {
        return say("This {} event ends at beat {}, before it starts.",
                   "这个{}事件在第 {} 拍结束，早于它的开始。", name_, format_beat(event.end_beat));
      });
    }
    const Curve& curve = event.curve;
    const bool is_replaced = curve.is_bezier && list_.kind != EventKind::speed;
    if ((curve.easing < 0 || curve.easing > Easing::kLast) && !is_replaced && changes(event) &&
        event.end_time > event.start_time) {
      report(Rule::easing_unknown, event, [&] {
        return say("This {} event has easing {}.", "这个{}事件的缓动是 {}。", name_, curve.easing);
      });
    }
    if constexpr (std::is_same_v<Value, std::string>) {
      throw_if_stopped(context_.stop);
      if (!overshoots(event)) return;
      const auto message = [&] {
        return say("This event goes from or to empty text with {}, which overshoots.",
                   "这个事件的起点或终点是空文本，却使用了会越界的{}。",
                   curve.is_bezier ? Text{"a bézier", "贝塞尔曲线"}
                                   : say("easing {}", "缓动 {}", curve.easing));
      };
      report(Rule::text_overshoot, event, message, Breaks::phira);
    }
  }

  bool repeats_previous(const std::vector<Item>& events, std::size_t index) const {
    if (!is_same_event(events[index - 1], events[index])) return false;
    if (!is_xy_move_) return true;
    const Events& move_y = context_.chart.lines[line_].layers.front().move_y;
    return index < move_y.size() && is_same_event(move_y[index - 1], move_y[index]);
  }

  void check_overlap(const Item& earlier, const Item& later) {
    if (earlier.end_beat <= later.start_beat + kBeatSlack) return;
    if (!changes(earlier) && !changes(later) && earlier.end == later.start) return;
    report(Rule::event_overlap, later, [&] {
      return say("This {} event starts inside the one from beat {} to {}.",
                 "这个{}事件在第 {} 拍到第 {} 拍的事件结束之前就开始了。", name_,
                 format_beat(earlier.start_beat), format_beat(earlier.end_beat));
    });
  }

  RuleContext& context_;
  std::size_t line_;
  ListId list_;
  bool is_rpe_;
  bool is_xy_move_;
  FixedText name_;
};

}  // namespace

void check_events(RuleContext& context, std::size_t line) {
  for_each_list(context.chart.lines[line],
                [&]<typename Value>(const std::vector<BasicEvent<Value>>& events, ListId list) {
                  ListRules<Value>(context, line, list).check(events);
                });
  check_events_after_music(context, line);
}

}  // namespace chartd
