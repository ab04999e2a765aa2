#include <array>

#include "common/findings/texts/rule_texts.hpp"

namespace chartd {

std::span<const RuleInfo> note_rule_texts() {
  static constexpr auto kRules = std::to_array<RuleInfo>({
      {.rule = Rule::note_out_of_music,
       .id = "note-out-of-music",
       .severity = Severity::warning,
       .title = {"A note lies outside the music", "音符超出音乐范围"},
       .about =
           {"A real note comes before the music starts or after it ends, so it cannot be hit. RPE "
            "calls this \"Time Out of Range\".",
            "真音符位于音乐开始之前或结束之后，无法被击中。即 RPE 的“Time Out of Range”。"},
       .fix = {"Move or delete the note, or check the offset and the music.",
               "请移动或删除该音符，或检查延迟和音乐文件。"}},
      {.rule = Rule::hold_length,
       .id = "hold-length",
       .severity = Severity::warning,
       .title = {"A hold has no length", "Hold 没有长度"},
       .about = {"A real hold ends when it starts, or earlier.",
                 "真 Hold 的结束时间不晚于开始时间。"},
       .fix = {"Lengthen it, or make it a tap.", "请加长它，或改为 Tap。"}},
      {.rule = Rule::note_overlap,
       .id = "note-overlap",
       .severity = Severity::warning,
       .title = {"Notes overlap", "音符重叠"},
       .about =
           {"Two real taps or holds land at one time, within note_overlap_px (1) of each other, "
            "from "
            "one direction and at one speed, so they look like one. RPE calls this \"Overlapped\".",
            "两个真 Tap 或 Hold 在同一时间、以相同的方向和速度落在相距不足 note_overlap_px（1）像"
            "素的位置，看起来只有一个。即 RPE 的“Overlapped”。"},
       .fix = {"Delete one, move it, or make it fake.",
               "请删除或移动其中一个，或将其设为假音符。"}},
      {.rule = Rule::tap_doubled,
       .id = "tap-doubled",
       .severity = Severity::warning,
       .title = {"Two taps a moment apart", "两个 Tap 几乎同时"},
       .about = {"A real tap or hold lands within double_tap_seconds (0.02) after another, and "
                 "half covers it. They look like one note, and no finger taps that fast.",
                 "真 Tap 或 Hold 在另一个之后不足 "
                 "double_tap_seconds（0."
                 "02）秒落下，且与它重叠过半。两者看起来只有一个，手指也点不了这么快。"},
       .fix = {"Delete one, or move them apart.", "请删除其中一个，或把它们分开。"}},
      {.rule = Rule::too_many_fingers,
       .id = "too-many-fingers",
       .severity = Severity::hint,
       .title = {"Too many fingers at once", "同时需要的手指过多"},
       .about =
           {"The real taps, holds and flicks of one moment, with the holds that are still down, "
            "need more than max_fingers (5). Drags do not count, since any finger takes them.",
            "同一时刻的真 Tap、Hold 和 Flick，加上尚未结束的 Hold，需要的手指超过 "
            "max_fingers（5）根。Drag 不计，因为任何手指都能接。"},
       .fix = {"Make some of them drags or fake notes, unless the chart is meant for that many "
               "fingers.",
               "若谱面并非有意为多指设计，请将其中一些改为 Drag 或假音符。"}},
      {.rule = Rule::flicks_dense,
       .id = "flicks-dense",
       .severity = Severity::hint,
       .title = {"Flicks are too dense", "Flick 过于密集"},
       .about =
           {"A real flick comes within flick_gap_seconds (0.04) after another in the same hit "
            "strip. Each needs a swipe of its own, and a slow phone sees too few. A run gets one "
            "finding.",
            "真 Flick 在同一判定带内紧跟于另一个之后，间隔不足 flick_gap_seconds（0.04）秒。每个 "
            "Flick 都需要一次滑动，较慢的手机会漏判。连续的一串只报告一次。"},
       .fix = {"Thin them out, or make some of them drags.",
               "请减少数量，或将其中一些改为 Drag。"}},
      {.rule = Rule::note_off_screen,
       .id = "note-off-screen",
       .severity = Severity::warning,
       .title = {"A note is judged off screen", "音符在屏幕外判定"},
       .about =
           {"The whole hit strip of a real note is off screen at its time, with fathers and "
            "rotation "
            "applied, so no touch can reach it. RPE calls this \"Note Judged OutScreen\".",
            "计入父线和旋转后，真音符在判定时刻的整条判定带都在屏幕之外，无法触及。即 RPE 的“Note "
            "Judged OutScreen”。"},
       .fix = {"Move the note or its line, or make it fake.",
               "请移动音符或判定线，或将其设为假音符。"}},
      {.rule = Rule::tap_after_flick,
       .id = "tap-after-flick",
       .severity = Severity::hint,
       .title = {"A tap just after a flick", "Flick 后紧跟 Tap"},
       .about =
           {"A tap comes within swipe_seconds (0.16) after a flick in the same hit strip, so the "
            "swipe "
            "can trigger it early.",
            "Tap 在同一判定带内紧跟于 Flick 之后，间隔不足 swipe_seconds（0.16）秒，滑动时可能提前"
            "触发它。"},
       .fix = {"Move the two apart in place or time.", "请拉开两者的位置或时间。"}},
      {.rule = Rule::tap_after_drag,
       .id = "tap-after-drag",
       .severity = Severity::hint,
       .title = {"A tap just after a drag", "Drag 后紧跟 Tap"},
       .about =
           {"A tap comes within swipe_seconds (0.16) after a drag in the same hit strip, so the "
            "finger "
            "that lands for the drag can trigger it early. Drags that continue a run of drags do "
            "not "
            "count.",
            "Tap 在同一判定带内紧跟于 Drag 之后，间隔不足 swipe_seconds（0.16）秒，为接 Drag 而落"
            "下的手指可能提前触发它。连续 Drag 中后续的 Drag 不计。"},
       .fix = {"Move the two apart in place or time.", "请拉开两者的位置或时间。"}},
      {.rule = Rule::short_read_time,
       .id = "short-read-time",
       .severity = Severity::hint,
       .title = {"A note is seen too briefly", "音符的可见时间过短"},
       .about =
           {"A real note is visible for under read_seconds (0.15) before its time. Notes with "
            "alpha 0, "
            "and drags that continue a run of drags, do not count.",
            "真音符在判定前的可见时间不足 read_seconds（0.15）秒。透明度为 0 的音符和连续 Drag 中"
            "后续的 Drag 不计。"},
       .fix = {"Lower the speed, raise the note's visible time, or announce it with a fake note.",
               "请降低速度、增加可见时间，或用假音符提示。"}},
      {.rule = Rule::note_x_large,
       .id = "note-x-large",
       .severity = Severity::hint,
       .title = {"A note is far along its line", "音符的 X 坐标过大"},
       .about = {"A real note's positionX is beyond ±note_x_px (675), the edge of the screen on a "
                 "centred "
                 "line.",
                 "真音符的 positionX 超出 ±note_x_px（675），即判定线居中时的屏幕边缘。"},
       .fix = {"Check that it is meant to be there.", "请确认该位置是有意为之。"}},
      {.rule = Rule::hold_cover,
       .id = "hold-cover",
       .severity = Severity::hint,
       .title = {"Phira hides a half-covered hold", "Phira 会隐藏半遮罩的 Hold"},
       .about = {"A hold on a covering line has its head behind the line and its tail in front. "
                 "RPE shows "
                 "it; Phira hides all of it.",
                 "遮罩判定线上的 Hold 头部在线后、尾部在线前。RPE 会显示它，Phira 则整个隐藏。"},
       .fix = {"Set holdPartialCover: true in info.yml. chartctl fix does that, unless the file "
               "says false.",
               "请在 info.yml 中设置 holdPartialCover: true。若文件未写明 false，chartctl fix "
               "会代为设置。"}},
      {.rule = Rule::no_notes,
       .id = "no-notes",
       .severity = Severity::warning,
       .title = {"No notes", "没有音符"},
       .about = {"The chart has no real note.", "谱面中没有真音符。"},
       .fix = {"Add notes, or check that this is the right file.",
               "请添加音符，或确认文件是否正确。"}},
  });
  return kRules;
}

}  // namespace chartd
