#include "common/chart/rpe/rpe_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "common/chart/event_lists.hpp"
#include "common/chart/json/json_string.hpp"
#include "common/chart/rpe/fathers.hpp"
#include "common/chart/timing.hpp"

namespace chartd {
namespace {

double value_of(const BeatFraction& beat) {
  return static_cast<double>(beat.whole) +
         static_cast<double>(beat.numerator) / static_cast<double>(beat.denominator);
}

/// Phira reads integers as 32 bits.
constexpr double kLargestInteger = std::numeric_limits<std::int32_t>::max();
constexpr double kSmallestInteger = std::numeric_limits<std::int32_t>::min();

long long to_int32(double number) {
  return std::llround(std::clamp(number, kSmallestInteger, kLargestInteger));
}

BeatFraction fraction_of(double beat) {
  constexpr long long kLargestDenominator = 2'000'000'000;
  return beat_fraction(std::clamp(beat, -kLargestInteger, kLargestInteger), kLargestDenominator);
}

class RpeWriter {
 public:
  RpeWriter(const Chart& chart, const UnknownKeys& unknown) : chart_(chart), unknown_(unknown) {}

  std::string write() {
    json_ += R"({"BPMList":[)";
    for (const TempoChange& change : chart_.tempo.changes()) {
      put(R"({}{{"bpm":{},"startTime":{})", comma(), change.bpm, text_of(fraction_of(change.beat)));
      close("/BPMList", change.origin);
    }
    const ChartMeta& meta = chart_.meta;
    put(R"(],"META":{{"RPEVersion":{},"background":{},"charter":{},"composer":{},"id":{},)"
        R"("level":{},"name":{},"offset":{},"song":{})",
        chart_.rpe_version, json_string(meta.background), json_string(meta.charter),
        json_string(meta.composer), json_string(meta.id), json_string(meta.level),
        json_string(meta.name), to_int32(chart_.offset_seconds * kMillisPerSecond),
        json_string(meta.song));
    if (!meta.illustrator.empty()) put(R"(,"illustration":{})", json_string(meta.illustrator));
    close("/META");
    json_ += R"(,"judgeLineList":[)";
    for (std::size_t i = 0; i < chart_.lines.size(); ++i) {
      write_line(chart_.lines[i], fmt::format("/judgeLineList/{}", i));
    }
    json_ += ']';
    close("");
    return std::move(json_);
  }

 private:
  template <typename... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(json_), format, std::forward<Args>(args)...);
  }

  std::string_view comma() const { return json_.back() == '[' || json_.back() == '{' ? "" : ","; }

  /// Ends an object, after the unknown members that it had at `pointer` in the input.
  void close(const std::string& pointer) {
    if (const auto members = unknown_.find(pointer); members != unknown_.end()) {
      json_ += std::string_view(members->second).substr(comma().empty() ? 1 : 0);
    }
    json_ += '}';
  }
  void close(std::string_view list, std::size_t origin) {
    close(fmt::format("{}/{}", list, origin));
  }

  static std::string text_of(const BeatFraction& beat) {
    return fmt::format("[{},{},{}]", beat.whole, beat.numerator, beat.denominator);
  }
  static std::string text_of(double number) {
    return number == 0 ? "0" : fmt::format("{}", number);
  }  // not "-0"
  static std::string text_of(const std::string& text) { return json_string(text); }
  static std::string text_of(const Color& color) {
    return fmt::format("[{},{},{}]", to_int32(color[0]), to_int32(color[1]), to_int32(color[2]));
  }

  void write_line(const Line& line, const std::string& pointer) {
    put(R"({}{{"Name":{},"Texture":{},"anchor":[{}],"bpmfactor":{},"father":{},"isCover":{:d},)"
        R"("isGif":{},"rotateWithFather":{},"zOrder":{})",
        comma(), json_string(line.name),
        json_string(line.texture.empty() ? kBuiltInTexture : line.texture),
        fmt::join(line.anchor, ","), line.bpm_factor,
        line.father ? std::int64_t{*line.father} : kNoFather, line.is_cover, line.is_gif,
        line.rotate_with_father, line.z_order);
    if (line.integrate_speed_easings) json_ += R"(,"integrateSpeedEasings":true)";
    if (line.attached_ui != AttachedUi::none) {
      put(R"(,"attachUI":"{}")", kAttachedUiNames[static_cast<std::size_t>(line.attached_ui)]);
    }
    json_ += R"(,"eventLayers":[)";
    std::uint32_t position = 0;
    for (const Layer& layer : line.layers) {
      for (; position < layer.origin; ++position) put("{}null", comma());
      const std::string path = fmt::format("{}/eventLayers/{}", pointer, position++);
      put("{}{{", comma());
      for (const auto& [kind, events] : kLayerLists) write_events(layer.*events, kind, path);
      close(path);
    }
    json_ += R"(],"extended":{)";
    const std::string extended = pointer + "/extended";
    for_each_extended_list(
        line, [&](const auto& events, ListId list) { write_events(events, list.kind, extended); });
    // Phira moves a GIF only if the key is there.
    if (line.listed.gif && line.gif.empty()) put(R"({}"gifEvents":[])", comma());
    close(extended);
    for (const ControlKind& kind : kControlKinds) write_control(line.*kind.control, kind, pointer);
    json_ += R"(,"notes":[)";
    const std::string notes = pointer + "/notes";
    for (const Note& note : line.notes) write_note(note, notes);
    json_ += ']';
    close(pointer);
  }

  template <typename Value>
  void write_events(const std::vector<BasicEvent<Value>>& events, EventKind kind,
                    const std::string& owner) {
    if (events.empty()) return;
    const std::string list = fmt::format("{}/{}", owner, info_of(kind).key);
    put(R"({}"{}":[)", comma(), info_of(kind).key);
    // Rounding must not swap two beats that are in order, however close.
    double last_beat = -HUGE_VAL;
    BeatFraction last;
    const auto beat_text = [&](double beat) {
      const BeatFraction fraction = fraction_of(beat);
      if (std::isinf(last_beat) || beat < last_beat || value_of(fraction) > value_of(last)) {
        last = fraction;
      }
      last_beat = beat;
      return text_of(last);
    };
    for (const auto& event : events) {
      const Curve& curve = event.curve;
      put(R"({}{{"startTime":{})", comma(), beat_text(event.start_beat));
      put(R"(,"endTime":{},"start":{},"end":{},"easingType":{},"easingLeft":{},"easingRight":{},)"
          R"("bezier":{:d},"bezierPoints":[{}])",
          beat_text(event.end_beat), text_of(event.start), text_of(event.end), curve.easing,
          curve.clip_left, curve.clip_right, curve.is_bezier, fmt::join(curve.bezier_points, ","));
      if (event.font >= 0) put(R"(,"font":{})", json_string(chart_.fonts[event.font]));
      close(list, event.origin);
    }
    json_ += ']';
  }

  void write_control(const Control& control, const ControlKind& kind, const std::string& line) {
    if (control.empty()) return;
    const std::string list = fmt::format("{}/{}", line, kind.key);
    put(R"(,"{}":[)", kind.key);
    for (const ControlNode& node : control) {
      put(R"({}{{"x":{},"{}":{},"easing":{})", comma(), node.distance, kind.value_key, node.value,
          Easing(node.easing).type());
      close(list, node.origin);
    }
    json_ += ']';
  }

  void write_note(const Note& note, const std::string& list) {
    put(R"({}{{"type":{},"startTime":{},"endTime":{},"positionX":{},"above":{},"isFake":{:d},)"
        R"("alpha":{},"size":{},"speed":{},"yOffset":{},"visibleTime":{})",
        comma(), static_cast<int>(note.type), text_of(fraction_of(note.beat)),
        text_of(fraction_of(note.end_beat)), note.x, note.above ? 1 : 2, note.fake,
        to_int32(note.alpha), note.size, note.speed, note.y_offset, note.visible_seconds);
    if (note.judge_area != 1) put(R"(,"judgeArea":{})", note.judge_area);
    if (note.tint) put(R"(,"tint":[{}])", fmt::join(*note.tint, ","));
    if (note.hit_effect_tint)
      put(R"(,"tintHitEffects":[{}])", fmt::join(*note.hit_effect_tint, ","));
    if (note.hitsound >= 0) put(R"(,"hitsound":{})", json_string(chart_.hitsounds[note.hitsound]));
    close(list, note.origin);
  }

  const Chart& chart_;
  const UnknownKeys& unknown_;
  std::string json_;
};

}  // namespace

std::string write_rpe(const Chart& chart, const UnknownKeys& unknown) {
  return RpeWriter(chart, unknown).write();
}

}  // namespace chartd
