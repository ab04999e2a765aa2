#include <array>

#include "common/findings/texts/rule_texts.hpp"

namespace chartd {

std::span<const RuleInfo> chart_rule_texts() {
  static constexpr auto kRules = std::to_array<RuleInfo>({
      {.rule = Rule::chart_syntax,
       .id = "chart-syntax",
       .severity = Severity::error,
       .title = {"The chart's text is broken", "谱面语法错误"},
       .about = {"The chart is not valid JSON or PEC. The finding gives the line and column of the "
                 "text.",
                 "谱面不是合法的 JSON 或 PEC。结果中会给出文本的行号和列号。"},
       .fix = {"Correct the text at that place, or go back to one of RPE's AutoSave files.",
               "请修正该处文本，或改用 RPE 的 AutoSave 自动保存文件。"}},
      {.rule = Rule::chart_structure,
       .id = "chart-structure",
       .severity = Severity::error,
       .title = {"A needed value is absent or meaningless", "必需的值缺失或无意义"},
       .about = {"A needed part is missing or unusable: for example no judgeLineList, a note with "
                 "no time, "
                 "text in place of a number, or a number past the range of 32-bit floats.",
                 "必需的部分缺失或无法使用：例如没有 "
                 "judgeLineList、音符没有时间、应为数字处写了文本，或数值超出 32 位浮点数的范"
                 "围。"},
       .fix = {"Give it a proper value, or delete the item.", "请填入正确的值，或删除该项。"}},
      {.rule = Rule::bpm_invalid,
       .id = "bpm-invalid",
       .severity = Severity::error,
       .title = {"No usable BPM", "BPM 无效"},
       .about = {"The chart has no BPM, or a BPM or bpmfactor that is not above 0.",
                 "谱面没有 BPM，或 BPM、bpmfactor 不大于 0。"},
       .fix = {"Set a value above 0.", "请设置大于 0 的值。"}},
      {.rule = Rule::father_cycle,
       .id = "father-cycle",
       .severity = Severity::error,
       .title = {"A line is its own ancestor", "父线形成循环"},
       .about = {"Following the fathers of a line leads back to it, so it has no position.",
                 "沿着父线查找会回到这条线自身，因此无法确定其位置。"},
       .fix = {"Set the father of one of these lines to -1.", "请将其中一条线的父线设为 -1。"}},
      {.rule = Rule::chart_preamble,
       .id = "chart-preamble",
       .severity = Severity::warning,
       .title = {"The chart is not plain UTF-8", "谱面不是纯 UTF-8"},
       .about =
           {"The chart has a byte order mark or white space before its {, or is not in UTF-8. "
            "Phira "
            "tells a chart's format by its first character.",
            "谱面的 { 之前有 BOM 或空白，或编码不是 UTF-8。Phira 依据第一个字符判断谱面格式。"},
       .fix = {"Save it as UTF-8 without a BOM, or run chartctl fix.",
               "请另存为不带 BOM 的 UTF-8，或运行 chartctl fix。"}},
      {.rule = Rule::field_missing,
       .id = "field-missing",
       .severity = Severity::warning,
       .title = {"A field that Phira needs is missing", "缺少 Phira 必需的字段"},
       .about = {"A field of an RPE or official chart is absent or null. It has a default "
                 "here, and none in Phira.",
                 "RPE 或官方格式谱面的某个字段缺失或为 null。它在这里有默认值，而 Phira 没有。"},
       .fix = {"Add the field, or run chartctl fix.", "请补上该字段，或运行 chartctl fix。"}},
      {.rule = Rule::field_type,
       .id = "field-type",
       .severity = Severity::warning,
       .title = {"A field has the wrong type", "字段类型有误"},
       .about = {"A value is not of Phira's type for its field: 255.0 or false for an integer, "
                 "a number in quotes, an integer out of range, a null, or a list of the wrong "
                 "length. In a field that Phira does not read, such as bpmfactor, a "
                 "meaningless value is ignored and breaks nothing.",
                 "某个值不符合 Phira 对该字段的类型要求：例如整数处写了 255.0 或 false、"
                 "数字带引号、整数超出范围、出现 null，或列表长度不对。"
                 "若是 Phira 不读取的字段（如 bpmfactor），无意义的值会被忽略，不影响 Phira。"},
       .fix = {"Write it as RPE does, or run chartctl fix.",
               "请按 RPE 的写法修改，或运行 chartctl fix。"}},
      {.rule = Rule::beat_denominator,
       .id = "beat-denominator",
       .severity = Severity::warning,
       .title = {"A beat divides by 0", "拍数的分母为 0"},
       .about = {"A beat [a, b, 0] counts as a here. Phira divides by the 0.",
                 "拍数 [a, b, 0] 在这里按 a 处理，而 Phira 会除以 0。"},
       .fix = {"Write [a, 0, 1], or run chartctl fix.", "请改为 [a, 0, 1]，或运行 chartctl fix。"}},
      {.rule = Rule::bpm_order,
       .id = "bpm-order",
       .severity = Severity::warning,
       .title = {"The BPM list is out of order", "BPM 列表顺序有误"},
       .about = {"BPMList is unsorted, or does not start at beat 0. Players then disagree on the "
                 "time of "
                 "every beat.",
                 "BPMList 未排序，或不从第 0 拍开始。各播放器算出的时间会因此不同。"},
       .fix = {"Sort the list and start it at beat 0, or run chartctl fix.",
               "请将列表排序并从第 0 拍开始，或运行 chartctl fix。"}},
      {.rule = Rule::note_type,
       .id = "note-type",
       .severity = Severity::warning,
       .title = {"An unknown note type", "未知的音符类型"},
       .about =
           {"A note's type is outside 1 to 4. It is played as a tap here; Phira refuses the chart.",
            "音符类型不在 1 到 4 之间。这里按 Tap 处理，Phira 会拒绝该谱面。"},
       .fix = {"Choose tap, hold, flick or drag, or run chartctl fix.",
               "请改为 Tap、Hold、Flick 或 Drag，或运行 chartctl fix。"}},
      {.rule = Rule::father_range,
       .id = "father-range",
       .severity = Severity::warning,
       .title = {"A father that does not exist", "父线不存在"},
       .about = {"A line's father is no line of the chart. It is played as if it had none; Phira "
                 "crashes.",
                 "父线编号不对应任何判定线。这里按没有父线处理，Phira 会崩溃。"},
       .fix = {"Choose an existing line or -1, or run chartctl fix.",
               "请改为已有的判定线或 -1，或运行 chartctl fix。"}},
      {.rule = Rule::bpmfactor_ignored,
       .id = "bpmfactor-ignored",
       .severity = Severity::warning,
       .title = {"Phira ignores bpmfactor", "Phira 会忽略 bpmfactor"},
       .about =
           {"A line with notes or timed events has a bpmfactor other than 1. Phira plays it at the "
            "chart's own BPM.",
            "含有音符或随时间变化事件的判定线，其 bpmfactor 不为 1。Phira 会按谱面本身的 BPM 播放"
            "。"},
       .fix = {"Run chartctl fix, which folds the factor into the times.",
               "请运行 chartctl fix，它会把倍率换算进时间。"}},
      {.rule = Rule::feature_unsupported,
       .id = "feature-unsupported",
       .severity = Severity::hint,
       .title = {"A feature that some players do not draw", "部分播放器不支持的功能"},
       .about =
           {"Phira does not draw skewControl or a texture's anchor. The built-in player does not "
            "draw skewControl or paintEvents.",
            "Phira 不支持 skewControl 和贴图的 anchor。内置播放器不支持 skewControl 和 "
            "paintEvents。"},
       .fix = {"Make sure that the chart can be read without it.",
               "请确认没有该效果时谱面仍然可读。"}},
      {.rule = Rule::check_incomplete,
       .id = "check-incomplete",
       .severity = Severity::hint,
       .title = {"Something was not fully checked", "部分内容未完整检查"},
       .about =
           {"Placing notes under very long chains of moving fathers takes too long, so the rules "
            "that "
            "need a note's place on screen skipped some notes. It also fires when extra.json is "
            "over 32 MiB, and so is not checked.",
            "在很长且不断运动的父线链下计算音符位置耗时过久，因此依赖屏幕位置的规则跳过了部分音符"
            "。或者 extra.json 超过 32 MiB。"},
       .fix = {"Shorten the chains, or check those notes by playing.",
               "请缩短父线链，或通过试玩检查这些音符。"}},
  });
  return kRules;
}

}  // namespace chartd
