#include <algorithm>
#include <tuple>

#include "common/base/text.hpp"
#include "common/check/phira/drawing.hpp"
#include "common/check/rules/chart_rules.hpp"

namespace chartd {
namespace {

/// What Phira needs of a line beyond the shape of its text, and what it draws otherwise.
class PhiraLineRules {
 public:
  PhiraLineRules(RuleContext& context, std::size_t index)
      : context_(context), index_(index), line_(context.chart.lines[index]) {}

  void check() {
    check_uniform_scale();
    switch (context_.chart.format) {
      case ChartFormat::pec: return check_pec_lists();
      case ChartFormat::official: return check_official_lists();
      case ChartFormat::rpe: break;
    }
    check_scales();
    check_hidden_parts();
    check_controls();
  }

 private:
  template <typename Message>
  void report(Rule rule, std::string_view member, const Message& message, FixedText fix = {}) {
    context_.findings.add_lazily(rule, [&] {
      return Detail{.message = message(),
                    .place = context_.places.of_line(index_, member),
                    .fix = fix.owned()};
    });
  }

  void check_uniform_scale() {
    if (!context_.inspection.info.note_uniform_scale) return;
    const auto hold = std::ranges::find_if(line_.notes, [](const Note& note) {
      return note.type == NoteType::hold && note.size != 1;
    });
    // In the other formats, Phira applies a note's size only to its width.
    if (hold == line_.notes.end() || context_.chart.format != ChartFormat::rpe) return;
    context_.findings.add_lazily(Rule::uniform_scale, [&] {
      return Detail{
          .message = say("This hold has size {0}, so Phira draws it {0} times as long.",
                         "这个 Hold 的 size 为 {0}，Phira 会把它的长度画成 {0} 倍。", hold->size),
          .place = context_.places.of_note(index_, *hold)};
    });
  }

  void check_scales() {
    const bool lacks_x = is_unscaled(line_, line_.scale_x);
    const bool lacks_y = is_unscaled(line_, line_.scale_y);
    if (!lacks_x && !lacks_y) return;
    report(Rule::texture_unscaled, "/Texture", [&] {
      const Text lists = lacks_x && lacks_y
                             ? Text{"scaleXEvents or scaleYEvents", "scaleXEvents 和 scaleYEvents"}
                             : say("{}", "{}", lacks_x ? "scaleXEvents" : "scaleYEvents");
      return say("The line has no {}, so Phira draws its texture {} 675 times too large.",
                 "判定线没有 {}，Phira 会把贴图 {} 放大 675 倍。", lists, quote(line_.texture));
    });
  }

  void report_empty_list(EventKind kind) {
    const auto message = [kind] {
      return say("{} is an empty list, so Phira does not draw the line.",
                 "{} 是空列表，因此 Phira 不会显示这条线。", info_of(kind).key);
    };
    report(
        Rule::not_drawn, context_.places.list_path({.kind = kind}), message,
        {"Delete the empty list, or run chartctl fix.", "请删除该空列表，或运行 chartctl fix。"});
  }

  void check_hidden_parts() {
    if (empty_text_list_hides(line_)) report_empty_list(EventKind::text);
    if (empty_paint_list_hides(line_)) report_empty_list(EventKind::paint);
    if (texture_hides_text(line_)) {
      const auto message = [&] {
        return say("Phira draws the texture {}, and not the line's textEvents.",
                   "Phira 会显示贴图 {}，而不显示这条线的 textEvents。", quote(line_.texture));
      };
      report(Rule::not_drawn, "/Texture", message,
             {"Set the texture to line.png, or run chartctl fix.",
              "请将贴图改为 line.png，或运行 chartctl fix。"});
    }
    if (line_.attached_ui != AttachedUi::none && !line_.notes.empty()) {
      const auto message = [&] {
        return say("The line has attachUI, so Phira does not draw its notes ({}).",
                   "这条线设置了 attachUI，Phira 不会显示它的音符（{} 个）。", line_.notes.size());
      };
      report(Rule::not_drawn, "/attachUI", message,
             {"Move the notes to another line.", "请将这些音符移到其他判定线。"});
    }
  }

  void check_controls() {
    if (line_.notes.empty()) return;
    for (const ControlKind& kind : kControlKinds) {
      const Control& control = line_.*kind.control;
      if (control.size() != 2 || kind.control == &Line::skew_control) continue;
      const auto in_file_order = std::ranges::minmax(control, {}, &ControlNode::origin);
      if (!is_dropped_control(in_file_order.min, in_file_order.max)) continue;
      report(Rule::control_dropped, fmt::format("/{}", kind.key), [&] {
        return say("{} has just two nodes, from 1 to {}, so Phira drops it.",
                   "{} 只有两个节点（从 1 到 {}），Phira 会忽略它。", kind.key,
                   in_file_order.max.value);
      });
    }
  }

  void check_pec_lists() {
    const Layer& layer = line_.layers.front();
    check_pec_list(layer.speed, EventKind::speed, "cv");
    check_pec_list(layer.move_x, EventKind::move_x, "cp");
    check_pec_list(layer.rotate, EventKind::rotate, "cd");
    check_pec_list(layer.alpha, EventKind::alpha, "ca");
  }

  /// `setter` is the command that gives the list a value at once.
  void check_pec_list(const Events& events, EventKind kind, std::string_view setter) {
    // Phira orders the events by their ends.
    const auto first = std::ranges::min_element(
        events, {}, [](const Event& event) { return std::pair(event.end_time, event.start_time); });
    if (first != events.end() && first->start_time == first->end_time) return;
    context_.findings.add_lazily(Rule::pec_syntax, Breaks::phira, [&] {
      const Text fix = say("Add a {} for this line at beat 0, or run chartctl fix.",
                           "请在第 0 拍为这条线添加 {}，或运行 chartctl fix。", setter);
      if (events.empty()) {
        return Detail{.message = say("Line {} has no {}; Phira needs one for each line.",
                                     "{} 号线没有 {}；Phira 要求每条线都有。", index_, setter),
                      .place = context_.places.of_line(index_),
                      .fix = fix};
      }
      return Detail{.message = say("This event has no value to start from: no {} comes before it.",
                                   "这个事件没有起始值：它之前没有 {}。", setter),
                    .place = context_.places.of_event(index_, {.kind = kind}, *first),
                    .fix = fix};
    });
  }

  void check_official_lists() {
    const Layer& layer = line_.layers.front();
    for (const auto& list : kLayerLists) {
      if (list.kind != EventKind::move_y) check_official_list(layer.*list.events, list.kind);
    }
    if (layer.speed.empty()) return;
    const Event& first = layer.speed.front();
    if (first.start_time <= 0 || first.start == 0) return;
    context_.findings.add_lazily(Rule::event_late_start, [&] {
      return Detail{.message = {"This is the first speed event; Phira starts it at time 0.",
                                "这是第一个速度事件；Phira 会让它从时间 0 开始。"},
                    .place = context_.places.of_event(index_, {.kind = EventKind::speed}, first)};
    });
  }

  void check_official_list(const Events& events, EventKind kind) {
    const auto is_reversed = [](const Event& event) { return event.end_beat < event.start_beat; };
    if (events.empty() || !std::ranges::all_of(events, is_reversed)) return;
    context_.findings.add_lazily(Rule::event_list_empty, Breaks::phira, [&] {
      return Detail{
          .message = {"Each event of this list ends before it starts. Phira drops them all, and "
                      "crashes on the empty list.",
                      "该列表的每个事件都在开始之前结束。Phira 会全部丢弃，并因列表为空而崩溃。"},
          .place = context_.places.of_event(index_, {.kind = kind}, events.front()),
          .fix = info_of(Rule::event_reversed).fix.owned()};
    });
  }

  RuleContext& context_;
  std::size_t index_;
  const Line& line_;
};

}  // namespace

void check_line_in_phira(RuleContext& context, std::size_t line) {
  PhiraLineRules(context, line).check();
}

}  // namespace chartd
