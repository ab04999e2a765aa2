#include <algorithm>
#include <cmath>

#include "common/base/stop.hpp"
#include "common/chart/alpha.hpp"
#include "common/chart/event_value.hpp"
#include "common/check/rules/chart_rules.hpp"

namespace chartd {
namespace {

bool depends_on_time(const Line& line) {
  bool changes = !line.notes.empty();
  for_each_list(line, [&](const auto& events, ListId list) {
    if (list.kind == EventKind::speed) return;  // which moves only notes
    changes = changes || std::ranges::any_of(events, [&](const auto& event) {
                return event.start != events.front().start || event.end != event.start;
              });
  });
  return changes;
}

void check_bpm_factor(RuleContext& context, std::size_t index) {
  const Line& line = context.chart.lines[index];
  if (line.bpm_factor == 1 || !depends_on_time(line)) return;
  context.findings.add_lazily(Rule::bpmfactor_ignored, [&] {
    return Detail{.message = say("bpmfactor is {}, but Phira plays the line as if it were 1.",
                                 "bpmfactor 为 {}，但 Phira 会按 1 播放这条线。", line.bpm_factor),
                  .place = context.places.of_line(index, "/bpmfactor")};
  });
}

void check_features(RuleContext& context, std::size_t index) {
  const Line& line = context.chart.lines[index];
  const auto report = [&](std::string_view member, FixedText message) {
    context.findings.add_lazily(Rule::feature_unsupported, [&] {
      return Detail{.message = message.owned(), .place = context.places.of_line(index, member)};
    });
  };
  const bool skews = std::ranges::any_of(line.skew_control,
                                         [](const ControlNode& node) { return node.value != 0; });
  if (skews && !line.notes.empty()) {
    report("/skewControl", {"Neither Phira nor the built-in player draws skewControl.",
                            "Phira 和内置播放器都不支持 skewControl。"});
  }
  if (line.anchor != Line{}.anchor) {
    report("/anchor", {"Phira ignores the anchor, and centres the texture.",
                       "Phira 会忽略 anchor，始终将贴图居中。"});
  }
  if (!line.paint.empty()) {
    report("/extended/paintEvents",
           {"The built-in player does not draw paintEvents.", "内置播放器不支持 paintEvents。"});
  }
}

void check_empty_lists(RuleContext& context, std::size_t index) {
  const std::vector<Layer>& layers = context.chart.lines[index].layers;
  for (const auto& list : kLayerLists) {
    const auto is_filled = [&](const Layer& layer) { return !(layer.*list.events).empty(); };
    const auto filled = std::ranges::find_if(layers, is_filled);
    if (list.kind == EventKind::speed || filled == layers.end()) continue;
    for (const Layer& layer : layers) {
      if (!layer.listed[static_cast<std::size_t>(list.kind)] || is_filled(layer)) continue;
      const bool is_later = layer.origin > filled->origin;
      context.findings.add_lazily(Rule::event_list_empty, breaks_phira_if(is_later), [&] {
        Place place = context.places.of_line(
            index, context.places.list_path({.kind = list.kind, .layer = layer.origin}));
        place.layer = layer.origin;
        return Detail{
            .message = say("The {} list is empty, and layer {}'s is not: Phira {}.",
                           "{}列表为空，而第 {} 层的不为空：Phira {}。", info_of(list.kind).name,
                           filled->origin,
                           is_later ? FixedText{"crashes", "会崩溃"}
                                    : FixedText{"drops the later layers", "会丢弃后面的层"}),
            .place = place};
      });
    }
  }
}

void check_control_order(RuleContext& context, std::size_t index) {
  for (const ControlKind& kind : kControlKinds) {
    const Control& control = context.chart.lines[index].*kind.control;
    const auto stray = std::ranges::is_sorted_until(control, {}, &ControlNode::origin);
    if (stray == control.end()) continue;
    const ControlNode& late = *(stray - 1);
    context.findings.add_lazily(Rule::event_order, [&] {
      return Detail{
          .message = say("In {}, the node at x = {} is listed after the one at {}.",
                         "{} 中，x = {} 的节点排在 x = {} 的节点之后。", kind.key, late.distance,
                         stray->distance),
          .place = context.places.of_line(index, fmt::format("/{}/{}", kind.key, late.origin))};
    });
  }
}

/// Looks where events start and end, and reports the first excess of a line.
void check_alpha(RuleContext& context, std::size_t index) {
  constexpr double kTooHigh = kOpaqueAlpha + 0.5;  // less still rounds to opaque
  constexpr double kJustBeforeSeconds = 1e-6;
  const Line& line = context.chart.lines[index];
  double bound = 0;
  for (const Layer& layer : line.layers) {
    double highest = 0;
    for (const Event& event : layer.alpha) highest = std::max({highest, event.start, event.end});
    bound += highest;
  }
  if (bound < kTooHigh) return;
  for (const Layer& layer : line.layers) {
    for (const Event& event : layer.alpha) {
      throw_if_stopped(context.stop);
      if (event.start <= 0 && event.end <= 0) continue;
      for (const double time : {event.start_time, event.end_time - kJustBeforeSeconds}) {
        const double alpha = summed_value_at(line, &Layer::alpha, std::max(time, event.start_time));
        if (alpha < kTooHigh) continue;
        return context.findings.add_lazily(Rule::alpha_range, [&] {
          return Detail{.message = say("The line's alpha reaches {:.0f}.",
                                       "判定线的透明度达到 {:.0f}。", alpha),
                        .place = context.places.of_event(
                            index, {.kind = EventKind::alpha, .layer = layer.origin}, event)};
        });
      }
    }
  }
}

}  // namespace

void check_line(RuleContext& context, std::size_t line) {
  check_alpha(context, line);
  check_line_in_phira(context, line);
  if (context.chart.format != ChartFormat::rpe) return;
  check_bpm_factor(context, line);
  check_features(context, line);
  check_empty_lists(context, line);
  check_control_order(context, line);
}

}  // namespace chartd
