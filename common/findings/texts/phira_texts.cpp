#include <array>

#include "common/findings/texts/rule_texts.hpp"

namespace chartd {

std::span<const RuleInfo> phira_rule_texts() {
  static constexpr auto kRules = std::to_array<RuleInfo>({
      {.rule = Rule::info_value,
       .id = "info-value",
       .severity = Severity::warning,
       .title = {"A value of info.yml does not fit the package", "info.yml 的值与谱面包不符"},
       .about = {"The preview starts after the music's end or after previewEnd, or format "
                 "names another format than the chart's.",
                 "预览的起点晚于音乐结尾或 previewEnd，或 format 与谱面的实际格式不符。"},
       .fix = {"Correct or delete that line, or run chartctl fix.",
               "请修正或删除该行，或运行 chartctl fix。"}},
      {.rule = Rule::extra_invalid,
       .id = "extra-invalid",
       .severity = Severity::warning,
       .title = {"A value of extra.json is wrong", "extra.json 的值有误"},
       .about = {"extra.json lacks a field, has one twice or of the wrong type, or names an "
                 "unknown preset or line. Or a shader is not UTF-8, or gives a uniform a "
                 "default that Phira cannot read. Phira imports the package, and then fails at "
                 "Play.",
                 "extra.json 缺少字段、字段重复或类型不对，或引用了不存在的预设或判定线；"
                 "或着色器不是 UTF-8，或其 uniform 的默认值无法被 Phira 读取。Phira 可以导入，"
                 "但开始游玩时会失败。"},
       .fix = {"Correct that value. chartctl fix does so where its meaning is clear.",
               "请修正该值。含义明确时，chartctl fix 可以自动修正。"}},
      {.rule = Rule::line_csv,
       .id = "line-csv",
       .severity = Severity::warning,
       .title = {"A row of line.csv does not show everywhere",
                 "line.csv 的某一行无法在所有播放器中生效"},
       .about = {"line.csv gives a line a texture, which Phira does not show. Or a row names a "
                 "chart, line or picture that is not there, or has a size "
                 "that is no number.",
                 "line.csv 为判定线指定了贴图，但 Phira 不会显示；或某一行引用的谱面、"
                 "判定线或图片不存在，或尺寸不是数字。"},
       .fix = {"Run chartctl fix, which writes the textures into the chart.",
               "请运行 chartctl fix，它会把贴图写入谱面。"}},
      {.rule = Rule::gif_still,
       .id = "gif-still",
       .severity = Severity::warning,
       .title = {"A GIF stands still in Phira", "GIF 在 Phira 中不会播放"},
       .about = {"A line has isGif and an animated texture, but no key gifEvents. Phira shows "
                 "only the first frame.",
                 "判定线设置了 isGif 且贴图是动图，但没有 gifEvents 键。Phira 只显示第一帧。"},
       .fix = {"Add an empty list gifEvents to the line's extended, or run chartctl fix.",
               "请在判定线的 extended 中加入空的 gifEvents 列表，或运行 chartctl fix。"}},
      {.rule = Rule::metadata_missing,
       .id = "metadata-missing",
       .severity = Severity::hint,
       .title = {"A credit or the level is missing", "缺少署名或等级"},
       .about = {"The composer, charter, illustrator or level of a package is empty or \"UK\". "
                 "Phira's review page warns of that.",
                 "谱面包的曲师、谱师、画师或等级为空或为“UK”。Phira 的审核页面会对此发出警告。"},
       .fix = {"Fill it in, in the info file or in RPE's chart information.",
               "请在信息文件或 RPE 的谱面信息中填写。"}},
      {.rule = Rule::level_mismatch,
       .id = "level-mismatch",
       .severity = Severity::hint,
       .title = {"The level and the difficulty disagree", "等级与定数不一致"},
       .about = {"The number in a level such as Lv.14 is 1 or more from difficulty. Phira's "
                 "review page warns of that.",
                 "等级（如 Lv.14）中的数字与 difficulty 相差 1 或以上。"
                 "Phira 的审核页面会对此发出警告。"},
       .fix = {"Change one of the two: a difficulty of 14.6 goes with Lv.14.",
               "请修改其中之一：例如定数 14.6 对应 Lv.14。"}},
      {.rule = Rule::extra_tempo,
       .id = "extra-tempo",
       .severity = Severity::hint,
       .title = {"extra.json has another tempo than the chart", "extra.json 的 BPM 与谱面不同"},
       .about = {"extra.json is timed by its own bpm. Under that, an effect or a video comes "
                 "over 20 ms from the same beat of the chart.",
                 "extra.json 按它自己的 bpm 计时。按此计算，"
                 "某个特效或视频与谱面的同一拍相差超过 20 毫秒。"},
       .fix = {"Copy the chart's BPM list into extra.json, unless the difference is meant.",
               "若非有意为之，请将谱面的 BPM 列表复制到 extra.json。"}},
      {.rule = Rule::field_duplicate,
       .id = "field-duplicate",
       .severity = Severity::warning,
       .title = {"A field is given twice", "字段重复"},
       .about = {"An object of the chart has a key twice that Phira reads. The last one counts "
                 "here.",
                 "谱面的某个对象中，Phira 会读取的键出现了两次。这里以最后一次为准。"},
       .fix = {"Delete one of the two, or run chartctl fix.",
               "请删除其中一个，或运行 chartctl fix。"}},
      {.rule = Rule::pec_syntax,
       .id = "pec-syntax",
       .severity = Severity::warning,
       .title = {"PEC that Phira refuses", "Phira 不接受的 PEC 写法"},
       .about = {"A PEC chart can be read here, but Phira's reader is stricter: about the "
                 "first line, line ends, the place of bp, the spelling of commands and "
                 "integers, and the first values of each judge line.",
                 "该 PEC 谱面在这里可以读取，但 Phira 的要求更严格：涉及第一行、换行符、"
                 "bp 的位置、指令与整数的写法，以及每条判定线的初始值。"},
       .fix = {"Correct that line, or run chartctl fix.", "请修正该行，或运行 chartctl fix。"}},
      {.rule = Rule::texture_unscaled,
       .id = "texture-unscaled",
       .severity = Severity::warning,
       .title = {"A texture is huge in Phira", "贴图在 Phira 中过大"},
       .about = {"A line with a texture has no scaleXEvents or no scaleYEvents. Phira 0.8.2 "
                 "draws it 675 times too large on that axis.",
                 "带贴图的判定线没有 scaleXEvents 或 scaleYEvents。"
                 "Phira 0.8.2 会在该方向上把它放大 675 倍。"},
       .fix = {"Add a scale event of 1, or run chartctl fix.",
               "请添加数值为 1 的缩放事件，或运行 chartctl fix。"}},
      {.rule = Rule::not_drawn,
       .id = "not-drawn",
       .severity = Severity::warning,
       .title = {"Phira does not draw what RPE does", "RPE 中可见的内容在 Phira 中不显示"},
       .about = {"Phira hides a plain line that has an empty textEvents or paintEvents. It "
                 "shows a line's texture in place of its text. It judges the notes of an "
                 "attachUI line, but does not draw them.",
                 "普通判定线带有空的 textEvents 或 paintEvents 时，Phira 不显示该线。"
                 "判定线同时有贴图和文字时，Phira 只显示贴图。attachUI 判定线上的音符会被判定，"
                 "但不会显示。"},
       .fix = {"Delete the empty list or the texture, or move the notes to another line.",
               "请删除空列表或贴图，或将音符移到其他判定线。"}},
      {.rule = Rule::control_dropped,
       .id = "control-dropped",
       .severity = Severity::warning,
       .title = {"Phira drops a control", "Phira 会忽略某个 Control"},
       .about = {"A control has exactly two nodes, and the first has easing 1 and value 1. "
                 "Phira takes it for RPE's default, whatever the second node says.",
                 "某个 Control 恰好有两个节点，且第一个节点的缓动和数值都是 1。"
                 "无论第二个节点是什么，Phira 都会把它当作 RPE 的默认值。"},
       .fix = {"Add a third node, or run chartctl fix.",
               "请添加第三个节点，或运行 chartctl fix。"}},
      {.rule = Rule::uniform_scale,
       .id = "uniform-scale",
       .severity = Severity::hint,
       .title = {"A hold is stretched in Phira", "Hold 在 Phira 中被拉伸"},
       .about = {"info.yml sets noteUniformScale, and a hold has a size other than 1. In Phira "
                 "a hold of size 2 is then twice as long, and falls twice as fast.",
                 "info.yml 开启了 noteUniformScale，且有 Hold 的 size 不为 1。此时在 Phira 中，"
                 "size 为 2 的 Hold 长度和下落速度都会加倍。"},
       .fix = {"Turn noteUniformScale off, unless that is meant.",
               "若非有意为之，请关闭 noteUniformScale。"}},
  });
  return kRules;
}

}  // namespace chartd
