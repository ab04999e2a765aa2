#include <array>

#include "common/findings/texts/rule_texts.hpp"

namespace chartd {

std::span<const RuleInfo> music_rule_texts() {
  static constexpr auto kRules = std::to_array<RuleInfo>({
      {.rule = Rule::media_damaged,
       .id = "media-damaged",
       .severity = Severity::warning,
       .title = {"A sound or picture is damaged", "音频或图片已损坏"},
       .about = {"With --deep: the music, a hit sound or a picture in use starts well, but is cut "
                 "short or has broken data.",
                 "使用 --deep 时：音乐、打击音效或用到的图片开头正常，但文件不完整或数据有误。"},
       .fix = {"Replace it with a fresh copy of the original.", "请用原始文件的完好副本替换它。"}},
      {.rule = Rule::offset_mismatch,
       .id = "offset-mismatch",
       .severity = Severity::warning,
       .title = {"The notes do not meet the music", "音符与音乐没有对齐"},
       .about = {"With --deep: the music's attacks come more than offset_mismatch_ms (20) before "
                 "or after the notes. Phira's reviewers reject a chart for that.",
                 "使用 --deep 时：音乐的起音比音符早或晚超过 offset_mismatch_ms（20）毫秒。Phira "
                 "的审核会因此退回谱面。"},
       .fix = {"Write the offset that the finding gives, or run chartctl fix --offset auto.",
               "请改用提示中给出的延迟，或运行 chartctl fix --offset auto。"}},
      {.rule = Rule::tempo_drift,
       .id = "tempo-drift",
       .severity = Severity::warning,
       .title = {"The notes drift from the music", "音符逐渐偏离音乐"},
       .about = {"With --deep: the lag between the notes and the music moves by more than "
                 "tempo_drift_ms (15) along the song, so no offset fits all of it.",
                 "使用 --deep 时：音符与音乐的偏差在整首曲子中变化超过 "
                 "tempo_drift_ms（15）毫秒，任何延迟都无法让全曲对齐。"},
       .fix = {"Correct the BPM there, and then check the offset again.",
               "请先修正该处的 BPM，再重新检查延迟。"}},
      {.rule = Rule::hold_outlasts_music,
       .id = "hold-outlasts-music",
       .severity = Severity::warning,
       .title = {"A hold outlasts the music", "Hold 在音乐结束后才结束"},
       .about = {"A real hold starts within the music and ends after it, so play may stop before "
                 "the hold counts.",
                 "真 Hold 在音乐之内开始，却在音乐结束后才结束，游戏可能在它结算之前就停止。"},
       .fix = {"Shorten the hold, or add silence to the music's end.",
               "请缩短该 Hold，或在音乐末尾补上静音。"}},
      {.rule = Rule::event_after_music,
       .id = "event-after-music",
       .severity = Severity::hint,
       .title = {"An event starts after the music", "事件在音乐结束后才开始"},
       .about = {"An event starts after the music ends, so nobody sees it. Each line gets one "
                 "finding, for its first such event.",
                 "事件在音乐结束后才开始，没有人能看到。每条判定线只报告最早的一个。"},
       .fix = {"Move or delete the event, or check the BPM and the music.",
               "请移动或删除该事件，或检查 BPM 和音乐文件。"}},
  });
  return kRules;
}

}  // namespace chartd
