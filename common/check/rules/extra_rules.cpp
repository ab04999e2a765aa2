#include "common/check/rules/extra_rules.hpp"

#include <cmath>

#include "common/base/text.hpp"
#include "common/chart/json/json_value.hpp"
#include "common/check/phira/acceptance.hpp"
#include "common/check/phira/info_check.hpp"
#include "common/findings/encoding_hint.hpp"
#include "common/package/extra/shader.hpp"

namespace chartd {
namespace {

/// An effect that is further than this from the chart's beat is seen to be off.
constexpr double kExtraTempoSlackSeconds = 0.02;

void check_extra_text(const ExtraFile& extra, const std::string& name, Findings& findings) {
  if (auto hint = encoding_hint(extra.decoded, name))
    findings.add(Rule::text_encoding, std::move(*hint));
  if (extra.syntax_error) {
    Detail error = *extra.syntax_error;
    error.fix = {"Correct extra.json, or remove it.", "请修正或删除 extra.json。"};
    findings.add(Rule::asset_format, Breaks::phira, std::move(error));
  }
  if (extra.decoded.encoding == Encoding::utf8) return;
  findings.add(Rule::asset_format, Breaks::phira,
               {.message = {"It is not in plain UTF-8.", "它不是纯 UTF-8 编码。"},
                .place = {.file = name},
                .fix = info_of(Rule::chart_preamble).fix.owned()});
}

void report_extra_fault(const ExtraFault& fault, const std::string& name, const Chart* chart,
                        Findings& findings) {
  const Place in_json{.file = name, .pointer = fault.where};
  const Place in_shader{.file = fault.where};
  switch (fault.kind) {
    case ExtraFault::Kind::bpm_not_positive:
      return findings.add(
          Rule::extra_invalid,
          {.message = {"A bpm is not above 0. Here the chart's tempo is taken; Phira shows the "
                       "effects at other times, or never.",
                       "有 bpm 不大于 0。这里改用谱面的 BPM；Phira 中特效的时间会不同，或不显示。"},
           .place = in_json,
           .fix = info_of(Rule::bpm_invalid).fix.owned()});
    case ExtraFault::Kind::mixed_variable:
      return findings.add(Rule::extra_invalid, Breaks::phira,
                          {.message = {"The variable's events mix numbers, pairs and colours.",
                                       "该变量的事件混用了数字、数对和颜色。"},
                           .place = in_json,
                           .fix = {"Give each start and end the same kind.",
                                   "请让每个 start 和 end 的类型一致。"}});
    case ExtraFault::Kind::absent_line:
      if (chart == nullptr) return;
      return findings.add(
          Rule::extra_invalid, Breaks::phira,
          {.message = say("The video is attached to a line that does not exist: the chart has {}, "
                          "numbered from 0.",
                          "视频绑定的判定线不存在：谱面共有 {} 条线，从 0 开始编号。",
                          chart->lines.size()),
           .place = in_json,
           .fix = {"Choose an existing line, or delete attach.",
                   "请改为已有的判定线，或删除 attach。"}});
    case ExtraFault::Kind::shader_not_utf8:
      return findings.add(Rule::extra_invalid, Breaks::phira,
                          {.message = {"The shader is not in UTF-8.", "着色器不是 UTF-8 编码。"},
                           .place = in_shader,
                           .fix = info_of(Rule::chart_preamble).fix.owned()});
    case ExtraFault::Kind::shader_too_large:
      return findings.add(
          Rule::check_incomplete,
          {.message = say("The shaders have over {} bytes, and this one is not checked.",
                          "着色器总计超过 {} 字节，这一个未作检查。", kMaxExtraJsonBytes),
           .place = in_shader,
           .fix = {"Check it by playing.", "请通过试玩检查。"}});
  }
}

void check_uniform_defaults(const Shader& shader, Findings& findings) {
  for (const UniformDefault& stated : find_uniform_defaults(shader.source)) {
    // Phira allows spaces round the numbers of a vector, but not round that of a float.
    if (stated.type == "float" ? is_bare_number(stated.value) : parse_uniform(stated).has_value())
      continue;
    findings.add_lazily(Rule::extra_invalid, Breaks::phira, [&] {
      return Detail{
          .message = say("Phira cannot read {} as the default of the {} {}.",
                         "Phira 无法把 {} 读作 {} 类型的 {} 的默认值。", quote(stated.value),
                         quote(stated.type), quote(stated.name)),
          .place = {.file = shader.name, .text_line = stated.text_line},
          .fix = {"Only a float, a vec2 or a vec4 may have a default: %0.5%, %0, 1% or "
                  "%1, 0, 0, 1%.",
                  "只有 float、vec2 和 vec4 可以有默认值：%0.5%、%0, 1% 或 %1, 0, 0, 1%。"}};
    });
  }
}

/// Reports the first effect or video that is off.
void check_extra_tempo(const Extra& extra, const std::string& name, const TempoMap& chart_tempo,
                       Findings& findings) {
  const auto is_reported = [&](double beat, std::string_view list, std::uint32_t origin) {
    const double seconds = extra.tempo.seconds_at(beat);
    const double chart_seconds = chart_tempo.seconds_at(beat);
    if (std::abs(seconds - chart_seconds) <= kExtraTempoSlackSeconds) return false;
    findings.add(Rule::extra_tempo,
                 {.message = say("Under this file's bpm, beat {} is at {:.3f} s of chart time; "
                                 "under the chart's BPM it is at {:.3f} s.",
                                 "按该文件的 bpm，第 {} 拍在谱面时间 {:.3f} 秒；按谱面的 BPM 则在 "
                                 "{:.3f} 秒。",
                                 format_beat(beat), seconds, chart_seconds),
                  .place = {.file = name,
                            .pointer = fmt::format("/{}/{}", list, origin),
                            .beat = beat,
                            .seconds = seconds}});
    return true;
  };
  for (const Effect& effect : extra.effects) {
    for (const double beat : {effect.start_beat, effect.end_beat}) {
      if (is_reported(beat, "effects", effect.origin)) return;
    }
  }
  for (const Video& video : extra.videos) {
    if (is_reported(video.start_beat, "videos", video.origin)) return;
  }
}

}  // namespace

void check_extra_shape(ExtraFile& extra, const std::string& name, const Limits& limits,
                       Findings& findings) {
  ShapeCheck check(extra_json_shape(),
                   {.missing = Rule::extra_invalid, .wrong_type = Rule::extra_invalid}, name,
                   findings);
  walk_json(extra.decoded.text, name, limits.max_json_depth, [](JsonValue&) {}, &check);
}

void check_extra_file(ExtraFile& extra, const std::string& name, const Chart* chart,
                      const Limits& limits, Findings& findings) {
  check_extra_text(extra, name, findings);
  if (extra.syntax_error) return;
  check_extra_shape(extra, name, limits, findings);
  for (const ExtraFault& fault : extra.faults) report_extra_fault(fault, name, chart, findings);
  for (const Shader& shader : extra.model.shaders) check_uniform_defaults(shader, findings);
  if (chart != nullptr) check_extra_tempo(extra.model, name, chart->tempo, findings);
}

}  // namespace chartd
