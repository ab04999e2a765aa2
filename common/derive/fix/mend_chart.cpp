#include "common/derive/fix/mend_chart.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/chart/alpha.hpp"
#include "common/chart/event_lists.hpp"
#include "common/chart/event_value.hpp"
#include "common/derive/fix/baking.hpp"
#include "common/derive/fix/mend_drawing.hpp"
#include "common/findings/refusal.hpp"
#include "common/scene/note_placement.hpp"

namespace chartd {
namespace {

/// A tenth of the 0.5 px that is promised, for a note's distance from its line.
constexpr double kFloorSlackPx = 0.05;
/// In px, degrees or alpha. A turn of this much moves a note 2000 px away by 0.035 px.
constexpr double kValueSlack = 0.001;
constexpr double kSameTimeSeconds = 1e-6;

/// The most by which a control changes for each px, leaving aside its jumps.
double steepness(const Control& control) {
  constexpr double kSteepestEasing = 10;
  double steepest = 0;
  for (std::size_t i = 1; i < control.size(); ++i) {
    const double run = std::max(1.0, control[i].distance - control[i - 1].distance);
    steepest = std::max(steepest, std::abs(control[i].value - control[i - 1].value) / run);
  }
  return steepest * kSteepestEasing;
}

/// The largest error of one layer's floor that moves no note of the line by over kFloorSlackPx.
double floor_slack(const Line& line) {
  double y_gain = 1;
  for (const ControlNode& node : line.y_control) y_gain = std::max(y_gain, std::abs(node.value));
  y_gain += steepness(line.y_control) * kCanvasWidth;
  const double x_gain =
      steepness(line.pos_control) + (line.incline.empty() ? 0 : 1 / kInclineDistancePx);
  double gain = 1;
  for (const Note& note : line.notes) {
    gain = std::max(gain, std::abs(note.speed) * y_gain + std::abs(note.x) * x_gain);
  }
  return kFloorSlackPx / (kFloorUnitPx * gain * static_cast<double>(line.layers.size()));
}

/// The same easing as the model reads it, spelled so that every player does.
Curve portable_curve(const Curve& curve) {
  const ClippedEasing clip(curve);
  if (curve.is_bezier) return {.bezier_points = curve.bezier_points, .is_bezier = true};
  if (clip.is_level()) return {};
  return {.clip_left = clip.left,
          .clip_right = clip.right,
          .bezier_points = curve.bezier_points,
          .easing = clip.easing.type()};
}

/// A PEC alpha event that has a code at an end, with 0 in place of the codes. PEC's fades are
/// linear, so the part of one that is no code keeps its pace. `next` is when the next event starts.
Events without_alpha_codes(const Event& event, double next) {
  const double other_end = std::max(event.start, event.end);
  Event coded = event;
  coded.start = 0;
  coded.end = 0;
  if (other_end <= kFirstAlphaCode) return {coded};
  const double boundary = other_end >= 0 ? 0 : kFirstAlphaCode;
  const double crossing = std::lerp(event.start_time, event.end_time,
                                    (boundary - event.start) / (event.end - event.start));
  const bool ends_in_code = event.end < event.start;
  Event plain = event;
  (ends_in_code ? plain.end : plain.start) = boundary;
  Events parts = ends_in_code ? Events{plain, coded} : Events{coded, plain};
  parts.front().end_time = crossing;
  parts.back().start_time = crossing;
  if (crossing >= next) parts.pop_back();
  return parts;
}

/// A file's name without the NULs with which RPE pads it, and a built-in name without any blanks.
std::string without_padding(const std::string& name) {
  if (is_built_in_hitsound(trim(name))) return std::string(trim(name));
  std::string bare = name;
  std::erase(bare, '\0');
  return bare;
}

class LineMender {
 public:
  LineMender(const Chart& chart, const TempoMap& new_tempo, Line& line, SpeedModel model,
             const std::function<void()>& count_event, Changes& changes)
      : chart_(chart),
        tempo_(new_tempo),
        line_(line),
        model_(model),
        count_event_(count_event),
        changes_(changes),
        floor_slack_(floor_slack(line)),
        keeps_beats_(line.bpm_factor == 1 && chart.tempo.changes().front().beat == 0) {}

  void mend() {
    if (line_.pec_alpha_codes) convert_alpha_codes();
    mend_drawing(line_, tempo_, changes_);
    for_each_list(line_, [this](auto& events, ListId list) { mend_list(events, list); });
    if (line_.bpm_factor != 1) changes_.add(Change::bpmfactor_folded);
    line_.bpm_factor = 1;
    for (Layer& layer : line_.layers) layer.listed = {};
    if (keeps_beats_) return;
    for (Note& note : line_.notes) {
      note.beat = tempo_.beat_at(note.time);
      note.end_beat = tempo_.beat_at(note.end_time);
    }
  }

 private:
  /// RPE has no such codes, so each note takes the look-ahead in force when it arrives.
  void convert_alpha_codes() {
    for (Note& note : line_.notes) {
      const double alpha = summed_value_at(line_, &Layer::alpha, note.time - kSameTimeSeconds);
      if (alpha > kFirstLookAheadCode) continue;
      note.visible_seconds =
          note.time - chart_.tempo.seconds_at(note.beat - look_ahead_beats(alpha));
    }
    Events converted;
    const Events& events = line_.layers.front().alpha;
    for (std::size_t i = 0; i < events.size(); ++i) {
      const Event& event = events[i];
      if (std::min(event.start, event.end) <= kFirstAlphaCode) {
        const double next = i + 1 < events.size() ? events[i + 1].start_time : HUGE_VAL;
        std::ranges::copy(without_alpha_codes(event, next), std::back_inserter(converted));
        changes_.add(Change::alpha_codes_converted);
      } else {
        converted.push_back(event);
      }
    }
    line_.layers.front().alpha = std::move(converted);
    line_.pec_alpha_codes = false;
  }

  template <typename Value>
  void mend_list(std::vector<BasicEvent<Value>>& events, ListId list) {
    if (events.empty()) return;
    std::vector<BasicEvent<Value>> mended;
    const auto emit = [&](BasicEvent<Value> event) {
      count_event_();
      event.start_beat = tempo_.beat_at(event.start_time);
      event.end_beat = tempo_.beat_at(event.end_time);
      mended.push_back(std::move(event));
    };
    if constexpr (std::is_same_v<Value, double>) start_at_zero(events.front(), list.kind, emit);
    for (std::size_t i = 0; i < events.size(); ++i) {
      const double next = i + 1 < events.size() ? events[i + 1].start_time : HUGE_VAL;
      mend_event(events[i], next, list.kind, emit);
    }
    events = std::move(mended);
  }

  void start_at_zero(const Event& first, EventKind kind, const EventSink& emit) {
    if (first.start_time <= 0 || kind == EventKind::gif || kind == EventKind::paint) return;
    const bool is_scale = kind == EventKind::scale_x || kind == EventKind::scale_y;
    double before = first.start;
    if (kind == EventKind::speed) before = 0;
    if (is_scale) before = 1;
    emit({.start_time = 0,
          .end_time = first.start_time,
          .start = before,
          .end = before,
          .origin = kNoOrigin});
    changes_.add(Change::events_started);
  }

  /// `next` is when the following event starts.
  template <typename Value, typename Emit>
  void mend_event(BasicEvent<Value> event, double next, EventKind kind, const Emit& emit) {
    const double until = std::clamp(event.end_time, event.start_time, next);
    if (std::abs(until - event.end_time) > kSameTimeSeconds) changes_.add(Change::events_trimmed);
    replace_odd_easing(event, kind);
    if (until == event.start_time) {
      event.end_time = until;
      event.curve = {};
      return emit(event);
    }
    if constexpr (std::is_same_v<Value, double>) {
      if (kind == EventKind::speed && is_eased(event)) return bake_eased_speed(event, next, emit);
    }
    event.curve = portable_curve(event.curve);
    if (until < event.end_time && event.start != event.end) return cut_short(event, until, emit);
    event.end_time = until;
    emit(event);
  }

  template <typename Value>
  void replace_odd_easing(BasicEvent<Value>& event, EventKind kind) {
    Curve& curve = event.curve;
    bool is_odd = (curve.easing < 0 || curve.easing > Easing::kLast) && event.start != event.end;
    if (kind == EventKind::speed && curve.is_bezier) {
      curve.is_bezier = false;
      is_odd = true;
    }
    if constexpr (std::is_same_v<Value, std::string>) {
      if (overshoots(event)) {
        curve = {};
        is_odd = true;
      }
    }
    if (is_odd) changes_.add(Change::easings_replaced);
  }

  void bake_eased_speed(const Event& event, double next, const EventSink& emit) {
    double last_speed = event.end;
    bake_speed(event, model_, std::min(event.end_time, next), floor_slack_,
               [&](const Event& piece) {
                 last_speed = piece.end;
                 emit(piece);
               });
    changes_.add(Change::speeds_baked);
    if (event.end_time >= next || last_speed == event.end) return;
    // The pieces follow the floor, so the last may end at another speed than the event. A steady
    // event after them restores the speed that must hold.
    const double until = std::min(next, event.end_time + 1);
    emit({.start_time = event.end_time,
          .end_time = until,
          .start = event.end,
          .end = event.end,
          .origin = event.origin});
  }

  /// Keeps what the event does before `until`, by narrowing its clip where that can be done.
  template <typename Value, typename Emit>
  void cut_short(const BasicEvent<Value>& event, double until, const Emit& emit) {
    const double share = progress_at(event, until);
    BasicEvent<Value> part = event;
    part.end_time = until;
    if (!Easing(event.curve.easing).is_linear()) {
      const double x = (until - event.start_time) / (event.end_time - event.start_time);
      part.curve.clip_right = std::lerp(event.curve.clip_left, event.curve.clip_right, x);
    }
    if constexpr (std::is_same_v<Value, double>) {
      constexpr double kSmallestShare = 1e-3;
      const bool is_nearly_level =
          std::abs(share) < kSmallestShare || ClippedEasing(part.curve).is_level();
      if (event.curve.is_bezier || is_nearly_level)
        return bake_value(event, until, kValueSlack, emit);
      part.end = event.start + (event.end - event.start) * share;
    } else if constexpr (std::is_same_v<Value, Color>) {
      constexpr double kLargestChannel = 255;
      for (std::size_t i = 0; i < part.end.size(); ++i) {
        part.end[i] = static_cast<float>(std::clamp(
            event.start[i] + (event.end[i] - event.start[i]) * share, 0.0, kLargestChannel));
      }
    } else if (overshoots(part)) {
      part.curve = {};
    }
    emit(part);
  }

  const Chart& chart_;
  const TempoMap& tempo_;
  Line& line_;
  SpeedModel model_;
  const std::function<void()>& count_event_;
  Changes& changes_;
  double floor_slack_;
  bool keeps_beats_;
};

}  // namespace

void mend_chart(Chart& chart, SpeedModelChoice model, const Limits& limits,
                const std::stop_token& stop, Changes& changes) {
  std::vector<TempoChange> tempo = chart.tempo.changes();
  for (TempoChange& change : tempo) change.beat -= chart.tempo.changes().front().beat;
  const TempoMap new_tempo(std::move(tempo));
  std::int64_t events = 0;
  const std::function<void()> count_event = [&] {
    throw_if_stopped(stop);
    if (++events <= limits.max_events) return;
    throw past_limit({"The mended chart would have too many events", "修复后的谱面事件过多"},
                     "max_events", limits.max_events);
  };
  for (std::string& name : chart.hitsounds) name = without_padding(name);
  for (Line& line : chart.lines) {
    line.texture = without_padding(line.texture);
    LineMender(chart, new_tempo, line, resolve_model(model, chart, line), count_event, changes)
        .mend();
  }
  chart.tempo = new_tempo;
  if (chart.format != ChartFormat::rpe) changes.add(Change::converted_to_rpe);
  chart.format = ChartFormat::rpe;
}

}  // namespace chartd
