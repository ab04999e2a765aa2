#include <cmath>

#include "common/check/rules/chart_rules.hpp"

namespace chartd {
namespace {

void check_real_note(RuleContext& context, std::size_t line, const Note& note) {
  const auto report = [&](Rule rule, const auto& message) {
    context.findings.add_lazily(rule, [&] {
      return Detail{.message = message(), .place = context.places.of_note(line, note)};
    });
  };
  constexpr double kSlackSeconds = 1e-6;
  constexpr double kSlackPx = 1e-3;
  const FixedText name = name_of(note.type);
  const double music_time = note.time + context.inspection.offset_seconds;
  const double past_end = music_time - context.inspection.music_seconds.value_or(HUGE_VAL);
  if (music_time < -kSlackSeconds) {
    report(Rule::note_out_of_music, [&] {
      return say("This {} comes {:.3f} s before the music starts.",
                 "这个 {} 比音乐开始早 {:.3f} 秒。", name, -music_time);
    });
  } else if (past_end > kSlackSeconds) {
    report(Rule::note_out_of_music, [&] {
      return say("This {} comes {:.3f} s after the music ends.", "这个 {} 比音乐结束晚 {:.3f} 秒。",
                 name, past_end);
    });
  } else if (const double beyond = past_end + note.end_time - note.time; beyond > kSlackSeconds) {
    report(Rule::hold_outlasts_music, [&] {
      return say("This hold ends {:.3f} s after the music.", "这个 Hold 比音乐晚 {:.3f} 秒结束。",
                 beyond);
    });
  }
  if (note.type == NoteType::hold && note.end_beat <= note.beat) {
    report(Rule::hold_length, [&] {
      return say("This hold ends at beat {}.", "这个 Hold 在第 {} 拍结束。",
                 format_beat(note.end_beat));
    });
  }
  if (std::abs(note.x) > context.thresholds.note_x_px + kSlackPx) {
    report(Rule::note_x_large, [&] {
      return say("This {} is at x = {:.6g}.", "这个 {} 的 X 坐标是 {:.6g}。", name, note.x);
    });
  }
}

}  // namespace

void check_notes(RuleContext& context) {
  std::size_t real = 0;
  std::size_t fake = 0;
  for (std::size_t line = 0; line < context.chart.lines.size(); ++line) {
    for (const Note& note : context.chart.lines[line].notes) {
      if (note.fake) {
        ++fake;
      } else {
        ++real;
        check_real_note(context, line, note);
      }
    }
  }
  // A note with an error is left out of the model, so the file may have notes all the same.
  const bool may_have_lost_notes = context.findings.count(Rule::chart_structure) > 0 ||
                                   context.findings.count(Rule::chart_syntax) > 0;
  if (real > 0 || may_have_lost_notes) return;
  context.findings.add(
      Rule::no_notes,
      {.message = fake == 0 ? Text{"The chart has no notes.", "谱面中没有音符。"}
                            : Text{"All of the notes are fake.", "所有音符都是假音符。"},
       .place = {.file = context.places.file}});
}

}  // namespace chartd
