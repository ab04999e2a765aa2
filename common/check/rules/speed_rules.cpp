#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/base/stop.hpp"
#include "common/chart/event_value.hpp"
#include "common/check/rules/chart_rules.hpp"

namespace chartd {
namespace {

/// The seconds before a note's time at which it is looked at: closely while it nears the line, and
/// more loosely back to two minutes.
constexpr auto kLookBacks = [] {
  constexpr std::size_t kCount = 34;
  constexpr double kFirstSeconds = 0.02;
  constexpr double kGrowth = 1.3;
  std::array<double, kCount> seconds{kFirstSeconds};
  for (std::size_t i = 1; i < seconds.size(); ++i) seconds[i] = seconds[i - 1] * kGrowth;
  return seconds;
}();

/// Calls `look(time)` for times before `last`, back to 0, while it returns true.
template <typename Look>
void look_back(double last, const Look& look) {
  for (const double back : kLookBacks) {
    if (last <= 0 || !look(std::max(0.0, last - back)) || back >= last) return;
  }
}

template <typename Test>
bool any_speed_event(const Line& line, const Test& test) {
  return std::ranges::any_of(
      line.layers, [&](const Layer& layer) { return std::ranges::any_of(layer.speed, test); });
}

double widest_swing(const SpeedRamp& ramp, const Event& event) {
  constexpr int kSamples = 64;
  double widest = 0;
  for (int i = 1; i < kSamples; ++i) {
    widest = std::max(widest, std::abs(ramp.shape(static_cast<double>(i) / kSamples)));
  }
  for (const double joint : ramp.joints()) {
    widest = std::max(widest, std::abs(ramp.shape(joint / (event.end_time - event.start_time))));
  }
  return widest;
}

struct Player {
  std::string_view name;
  SpeedModel model;
};

class SpeedRules {
 public:
  SpeedRules(RuleContext& context, std::size_t index)
      : context_(context),
        index_(static_cast<std::uint32_t>(index)),
        line_(context.chart.lines[index]),
        table_(context.floors.lines[index]) {}

  void check() {
    for (const Layer& layer : line_.layers) {
      for (const Event& event : layer.speed)
        check_event(event, {.kind = EventKind::speed, .layer = layer.origin});
    }
    if (line_.notes.empty()) return;
    check_precision();
    check_hold_cover();
    if (!any_speed_event(line_, is_eased)) return;
    const SpeedModel own = resolve_model({}, context_.chart, line_);
    const SpeedModel by_version = resolve_model({}, context_.chart);
    check_divergence(
        {.name = "Phira",
         .model = context_.inspection.info.use_rpe170_speed ? by_version : SpeedModel::linear});
    check_divergence(
        {.name = "PhiZone Player", .model = own == SpeedModel::eased ? own : SpeedModel::per_beat});
    check_divergence({.name = "RPE", .model = own});
  }

 private:
  struct Divergence {
    double px = 0;
    double time = 0;
    const Note* note = nullptr;
  };

  void check_event(const Event& event, ListId list) {
    const auto place = [&] { return context_.places.of_event(index_, list, event); };
    if (event.curve.is_bezier) {
      const Breaks breaks = breaks_phira_if(context_.inspection.info.use_rpe170_speed);
      context_.findings.add_lazily(Rule::speed_bezier, breaks, [&] {
        return Detail{.message = {"This speed event's bézier is ignored.",
                                  "这个速度事件的贝塞尔曲线会被忽略。"},
                      .place = place()};
      });
    }
    if (!is_eased(event) || event.start == event.end) return;
    throw_if_stopped(context_.stop);
    const SpeedRamp ramp(event, table_.model);
    const double swing = ramp.is_straight() ? 0 : widest_swing(ramp, event);
    if (!ramp.is_fallback() && swing <= context_.thresholds.speed_swing_limit) return;
    context_.findings.add_lazily(Rule::speed_easing_degenerate, [&] {
      const Text effect =
          !ramp.is_fallback()        ? say("swings the speed by {:.3g} times the event's change",
                                           "会使速度的摆动达到事件变化量的 {:.3g} 倍", swing)
          : ramp.acceleration() == 0 ? Text{"makes the speed jump", "会使速度直接跳变"}
                                     : Text{"is played as linear", "会按线性处理"};
      return Detail{.message = say("In the {} model, easing {} {}.", "在 {} 模型下，缓动 {} {}。",
                                   to_string(table_.model), event.curve.easing, effect),
                    .place = place()};
    });
  }

  void check_precision() {
    constexpr double kFrameSeconds = 1.0 / 60;
    constexpr int kFloatFractionBits = 23;
    const Note* first = nullptr;
    double first_px = 0;
    for (std::uint32_t i = 0; i < line_.notes.size(); ++i) {
      const Note& note = line_.notes[i];
      const double px = std::abs(table_.notes.floor[i]) * kFloorUnitPx;
      // The error grows and shrinks with the note's own speed.
      if (px * std::min(1.0, std::abs(note.speed)) <= context_.thresholds.floor_precision_px)
        continue;
      if (first != nullptr && first->time <= note.time) continue;
      throw_if_stopped(context_.stop);
      if (context_.stage.is_visible({.line = index_, .index = i}, note.time - kFrameSeconds) !=
          true)
        continue;
      first = &note;
      first_px = px;
    }
    if (first == nullptr) return;
    context_.findings.add_lazily(Rule::floor_precision, [&] {
      const double step = std::exp2(std::floor(std::log2(first_px)) - kFloatFractionBits);
      return Detail{
          .message = say("The line has travelled {2:.3g} million px, so in Phira this {0} moves in "
                         "steps of about {1:.2g} px.",
                         "判定线已累计位移 {3:.0f} 万像素，在 Phira 中这个 {0} 会以约 {1:.2g} "
                         "像素为步长跳动。",
                         name_of(first->type), step, first_px / 1e6, first_px / 1e4),
          .place = context_.places.of_note(index_, *first)};
    });
  }

  void check_hold_cover() {
    constexpr double kMarginPx = 1;
    const auto may_reverse = [](const Event& e) { return e.start < 0 || e.end < 0 || is_eased(e); };
    if (!line_.is_cover || context_.inspection.info.hold_partial_cover ||
        !any_speed_event(line_, may_reverse)) {
      return;
    }
    for (std::uint32_t i = 0; i < line_.notes.size(); ++i) {
      const Note& note = line_.notes[i];
      if (note.type != NoteType::hold) continue;
      throw_if_stopped(context_.stop);
      look_back(note.time, [&](double time) {
        const double floor = table_.floor.at(time);
        const double scale = note.speed * kFloorUnitPx;
        if ((table_.notes.floor[i] - floor) * scale > -kMarginPx ||
            (table_.notes.end_floor[i] - floor) * scale < kMarginPx ||
            context_.stage.is_visible({.line = index_, .index = i}, time) != true) {
          return true;
        }
        context_.findings.add_lazily(Rule::hold_cover, [&] {
          return Detail{
              .message =
                  say("At {:.2f} s this hold's head is behind the line and its tail in front.",
                      "在 {:.2f} 秒时，这个 Hold 的头部在线后、尾部在线前。", time),
              .place = context_.places.of_note(index_, note)};
        });
        return false;
      });
    }
  }

  /// Raises `worst` to the note's largest divergence while it is visible.
  void measure(std::uint32_t index, const LineFloor& other, Divergence& worst) {
    const Note& note = line_.notes[index];
    const double head_shift = other.at(note.time) - table_.notes.floor[index];
    const double tail_shift = other.at(note.end_time) - table_.notes.end_floor[index];
    const auto px_at = [&](double time) {
      const double shift = other.at(time) - table_.floor.at(time);
      const double head = time < note.time ? std::abs(head_shift - shift) : 0;
      return std::max(head, std::abs(tail_shift - shift)) * kFloorUnitPx * std::abs(note.speed);
    };
    const auto is_visible = [&](double time) {
      return context_.stage.is_visible({.line = index_, .index = index}, time) == true;
    };
    // The divergence is usually largest at the moment when the note comes into view.
    const auto first_visible = [&](double hidden, double visible) {
      constexpr int kBisections = 8;
      for (int step = 0; step < kBisections; ++step) {
        const double middle = (hidden + visible) / 2;
        if (is_visible(middle)) {
          visible = middle;
        } else {
          hidden = middle;
        }
      }
      return visible;
    };
    const auto measure_before = [&](double last) {
      double next_sample = last;
      look_back(last, [&](double time) {
        const double later = std::exchange(next_sample, time);
        if (px_at(time) <= worst.px) return true;
        if (!is_visible(time)) {
          if (!is_visible(later)) return true;
          time = first_visible(time, later);
        }
        const double px = px_at(time);
        if (px > worst.px) worst = {.px = px, .time = time, .note = &note};
        return true;
      });
    };
    measure_before(note.time);
    if (note.end_time > note.time) measure_before(note.end_time);
  }

  void check_divergence(const Player& player) {
    if (player.model == table_.model) return;
    const LineFloor other(line_, player.model);
    Divergence worst{.px = context_.thresholds.divergence_px};
    for (std::uint32_t i = 0; i < line_.notes.size(); ++i) {
      throw_if_stopped(context_.stop);
      measure(i, other, worst);
    }
    if (worst.note == nullptr) return;
    context_.findings.add_lazily(Rule::speed_model_divergence, [&] {
      return Detail{
          .message = say("In {} (the {} model), at {:.2f} s this {} sits {:.0f} px from where it "
                         "does here.",
                         "在 {}（{} 模型）中，{:.2f} 秒时这个 {} 的位置与这里相差 {:.0f} 像素。",
                         player.name, to_string(player.model), worst.time,
                         name_of(worst.note->type), worst.px),
          .place = context_.places.of_note(index_, *worst.note)};
    });
  }

  RuleContext& context_;
  std::uint32_t index_;
  const Line& line_;
  const LineTable& table_;
};

}  // namespace

void check_speeds(RuleContext& context, std::size_t line) { SpeedRules(context, line).check(); }

}  // namespace chartd
