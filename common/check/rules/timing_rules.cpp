#include "common/check/rules/timing_rules.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/base/text.hpp"
#include "common/chart/timing.hpp"
#include "common/chart/written_offset.hpp"

namespace chartd {
namespace {

std::vector<double> real_note_times(const Chart& chart, double offset_seconds) {
  std::vector<double> times;
  for (const Line& line : chart.lines) {
    for (const Note& note : line.notes) {
      if (!note.fake) times.push_back(note.time + offset_seconds);
    }
  }
  return times;
}

/// Where the chart's own offset stands, and what to write there to delay the notes by `lag_ms`.
Detail offset_advice(const Chart& chart, const std::string& file, double lag_ms) {
  const double offset_ms = chart.offset_seconds * kMillisPerSecond;
  const auto advice = [&](Place place, FixedText field) {
    return Detail{
        .place = std::move(place),
        .fix =
            say("In {0}, change {1} from {2:.10g} to {3:.10g}, or run chartctl fix --offset auto.",
                "请在 {0} 中把{1}从 {2:.10g} 改为 {3:.10g}，或运行 chartctl fix --offset auto。",
                file, field, written_offset(chart.format, offset_ms),
                written_offset(chart.format, offset_ms + std::round(lag_ms)))};
  };
  switch (chart.format) {
    case ChartFormat::rpe:
      return advice({.file = file, .pointer = "/META/offset"}, {"META.offset", " META.offset "});
    case ChartFormat::pec:
      return advice({.file = file, .text_line = 1}, {"the first line", "第一行"});
    case ChartFormat::official: break;
  }
  return advice({.file = file, .pointer = "/offset"}, {"offset", " offset "});
}

Detail offset_detail(const Inspection& inspection, const Chart& chart, const Timing& timing) {
  Detail detail = offset_advice(chart, inspection.info.chart, timing.lag_ms);
  const Text doubt =
      timing.other_lag_ms
          ? say(" That is in doubt: a lag of {:+.0f} ms fits about as well, so listen first.",
                "这一结果存疑：偏差为 {:+.0f} 毫秒时也同样吻合，请先试听。", *timing.other_lag_ms)
          : Text{};
  detail.message =
      say("The music's attacks come {:.0f} ms {} the notes.{}",
          "音乐的起音比音符{1} {0:.0f} 毫秒。{2}", std::abs(timing.lag_ms),
          timing.lag_ms > 0 ? FixedText{"after", "晚"} : FixedText{"before", "早"}, doubt);
  return detail;
}

struct PlacedNote {
  double time = HUGE_VAL;
  double beat = 0;
  double bpm_factor = 1;
};

/// The first real note at or after a chart time. A drift lies among the notes, so there is one.
PlacedNote first_note_from(const Chart& chart, double time) {
  constexpr double kRoundingSeconds = 1e-6;
  PlacedNote first;
  for (const Line& line : chart.lines) {
    for (const Note& note : line.notes) {
      if (note.fake || note.time < time - kRoundingSeconds || note.time >= first.time) continue;
      first = {.time = note.time, .beat = note.beat, .bpm_factor = line.bpm_factor};
    }
  }
  return first;
}

/// The BPM that the charter wrote. In an official chart that is the line's own.
double written_bpm(const Chart& chart, const PlacedNote& note) {
  const std::vector<TempoChange>& changes = chart.tempo.changes();
  const auto next = std::ranges::upper_bound(changes, note.beat, {}, &TempoChange::beat);
  const double bpm = (next == changes.begin() ? *next : *(next - 1)).bpm;
  return chart.format == ChartFormat::official ? bpm / note.bpm_factor : bpm;
}

Detail drift_detail(const Inspection& inspection, const Chart& chart, const Drift& drift) {
  const auto note_from = [&](double music_time) {
    return first_note_from(chart, music_time - inspection.offset_seconds);
  };
  const PlacedNote first = note_from(drift.start_time);
  const Text movement = say(
      "From {} to {} of the music, the lag {} by {:+.0f} ms.",
      "从音乐时间 {} 到 {}，偏差{} {:+.0f} 毫秒。", format_clock(drift.start_time, /*decimals=*/0),
      format_clock(drift.end_time, /*decimals=*/0),
      drift.slope ? FixedText{"moves", "逐渐变化了"} : FixedText{"jumps", "突然变化了"},
      drift.change_ms);
  Detail detail{
      .message = movement,
      .place = {.file = inspection.info.chart, .beat = first.beat, .seconds = first.time}};
  if (!drift.slope) {
    detail.fix = {
        "Look there for a cut in the music, a short wrong BPM, or notes moved off the beat.",
        "请检查该处是否有音乐剪辑、短暂的错误 BPM，或偏离节拍的音符。"};
    return detail;
  }
  const double bpm = written_bpm(chart, note_from((drift.start_time + drift.end_time) / 2));
  detail.message =
      say("{} The BPM there is {:.6g}, and is likely {:.2f}.",
          "{}该处的 BPM 是 {:.6g}，实际很可能是 {:.2f}。", movement, bpm, bpm / (1 + *drift.slope));
  return detail;
}

}  // namespace

bool is_drifting(const Timing& timing, const Thresholds& thresholds) {
  return std::abs(timing.drift.change_ms) > thresholds.tempo_drift_ms;
}

void check_timing(Inspection& inspection, const Onsets& onsets, const Thresholds& thresholds) {
  const Chart& chart = inspection.chart.value();
  inspection.timing = measure_timing(onsets, real_note_times(chart, inspection.offset_seconds));
  if (!inspection.timing) return;
  const Timing& timing = *inspection.timing;
  // Under a drift any offset is wrong for most of the song, so none is advised.
  if (is_drifting(timing, thresholds)) {
    inspection.findings.add(Rule::tempo_drift, drift_detail(inspection, chart, timing.drift));
  } else if (std::abs(timing.lag_ms) > thresholds.offset_mismatch_ms) {
    inspection.findings.add(Rule::offset_mismatch, offset_detail(inspection, chart, timing));
  }
}

}  // namespace chartd
