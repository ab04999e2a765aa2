#include "common/check/options.hpp"

#include "common/base/text.hpp"

namespace chartd {
namespace {

Text no_such_rule(std::string_view id) {
  return say("{} is not a rule; `chartctl explain` lists them",
             "{} 不是规则；`chartctl explain` 会列出所有规则", quote(id));
}

struct SeverityChange {
  Rule rule;
  Severity severity;
};

tl::expected<SeverityChange, Text> parse_change(std::string_view entry) {
  const auto parts = split(entry, '=');
  const auto severity = parts.size() == 2 ? parse_severity(trim(parts[1])) : std::nullopt;
  if (!severity) {
    return tl::unexpected(say("{} must be RULE=error, RULE=warning, RULE=hint or RULE=off",
                              "{} 必须写作 RULE=error、RULE=warning、RULE=hint 或 RULE=off",
                              quote(entry)));
  }
  const RuleInfo* info = find_rule(trim(parts[0]));
  if (info == nullptr) return tl::unexpected(no_such_rule(trim(parts[0])));
  if (info->severity == Severity::error && *severity != Severity::error) {
    return tl::unexpected(
        say("{} is an error, which cannot be made milder", "{} 属于错误，不能降低级别", info->id));
  }
  return SeverityChange{.rule = info->rule, .severity = *severity};
}

}  // namespace

std::vector<Setting> settings_of(CheckSettings& settings) {
  Limits& limits = settings.limits;
  Thresholds& thresholds = settings.thresholds;
  constexpr double kLargestJson = 4000.0 * kMiB;  // simdjson's own limit is 4 GiB
  constexpr double kDeepestJson = 1000;
  constexpr double kMostItems = 2e9;  // an index of 32 bits holds it
  constexpr double kLongestReactionSeconds = 10;
  constexpr double kMostListedFindings = 1e6;
  return {
      {.key = "max_upload_bytes",
       .target = &limits.max_upload_bytes,
       .help = {"The largest package.", "谱面包的大小上限。"},
       .kind = Setting::Kind::byte_count,
       .min = 1},
      {.key = "max_unpacked_bytes",
       .target = &limits.max_unpacked_bytes,
       .help = {"The most that a package unpacks to.", "谱面包解压后的大小上限。"},
       .kind = Setting::Kind::byte_count,
       .min = 1},
      {.key = "max_chart_bytes",
       .target = &limits.max_chart_bytes,
       .help = {"The largest chart file.", "谱面文件的大小上限。"},
       .kind = Setting::Kind::byte_count,
       .min = 1,
       .max = kLargestJson},
      {.key = "max_zip_entries",
       .target = &limits.max_zip_entries,
       .help = {"The most entries in a package.", "谱面包内条目数的上限。"},
       .min = 1,
       .max = kMostItems},
      {.key = "max_json_depth",
       .target = &limits.max_json_depth,
       .help = {"The deepest nesting of JSON.", "JSON 嵌套层数的上限。"},
       .min = 1,
       .max = kDeepestJson},
      {.key = "max_lines",
       .target = &limits.max_lines,
       .help = {"The most judge lines in a chart.", "一张谱面中判定线数的上限。"},
       .min = 1,
       .max = kMostItems},
      {.key = "max_layers",
       .target = &limits.max_layers,
       .help = {"The most event layers on one line.", "一条判定线上事件层数的上限。"},
       .min = 1,
       .max = kMostItems},
      {.key = "max_notes",
       .target = &limits.max_notes,
       .help = {"The most notes in a chart.", "一张谱面中音符数的上限。"},
       .min = 1,
       .max = kMostItems},
      {.key = "max_events",
       .target = &limits.max_events,
       .help = {"The most events in a chart.", "一张谱面中事件数的上限。"},
       .min = 1,
       .max = kMostItems},
      {.key = "max_table_pieces",
       .target = &limits.max_table_pieces,
       .help = {"The most pieces in a floor table.", "累计位移表分段数的上限。"},
       .min = 1},
      {.key = "max_music_seconds",
       .target = &limits.max_music_seconds,
       .help = {"The longest music.", "音乐时长的上限。"},
       .min = 1},
      {.key = "max_picture_pixels",
       .target = &limits.max_picture_pixels,
       .help = {"The most pixels in a picture that is decoded.", "可解码图片的像素数上限。"},
       .min = 1,
       .max = kMostItems},
      {.key = "large_package_bytes",
       .target = &thresholds.large_package_bytes,
       .help = {"package-large fires above this size.", "超过此大小时触发 package-large。"},
       .kind = Setting::Kind::byte_count},
      {.key = "large_picture_px",
       .target = &thresholds.large_picture_px,
       .help = {"picture-size fires on a side longer than this.",
                "图片边长超过此值时触发 picture-size。"}},
      {.key = "small_cover_width_px",
       .target = &thresholds.small_cover_width_px,
       .help = {"picture-size fires on a narrower cover.",
                "曲绘宽度小于此值时触发 picture-size。"}},
      {.key = "small_cover_height_px",
       .target = &thresholds.small_cover_height_px,
       .help = {"picture-size fires on a lower cover.", "曲绘高度小于此值时触发 picture-size。"}},
      {.key = "speed_swing_limit",
       .target = &thresholds.speed_swing_limit,
       .help = {"speed-easing-degenerate fires on a swing of this many times the event's change.",
                "速度摆幅达到事件变化量的这么多倍时触发 speed-easing-degenerate。"},
       .min = 1},
      {.key = "divergence_px",
       .target = &thresholds.divergence_px,
       .help = {"speed-model-divergence fires above this distance.",
                "偏差超过此距离时触发 speed-model-divergence。"}},
      {.key = "floor_precision_px",
       .target = &thresholds.floor_precision_px,
       .help = {"floor-precision fires above this floor.",
                "累计位移超过此值时触发 floor-precision。"}},
      {.key = "note_overlap_px",
       .target = &thresholds.note_overlap_px,
       .help = {"note-overlap fires within this distance.",
                "音符间距在此范围内时触发 note-overlap。"}},
      {.key = "note_x_px",
       .target = &thresholds.note_x_px,
       .help = {"note-x-large fires beyond this positionX.",
                "positionX 超出此值时触发 note-x-large。"}},
      {.key = "swipe_seconds",
       .target = &thresholds.swipe_seconds,
       .help = {"tap-after-flick and tap-after-drag fire within this.",
                "间隔在此范围内时触发 tap-after-flick 和 tap-after-drag。"},
       .max = kLongestReactionSeconds},
      {.key = "read_seconds",
       .target = &thresholds.read_seconds,
       .help = {"short-read-time fires on a note seen for less.",
                "音符可见时间短于此值时触发 short-read-time。"},
       .max = kLongestReactionSeconds},
      {.key = "double_tap_seconds",
       .target = &thresholds.double_tap_seconds,
       .help = {"tap-doubled fires within this.", "间隔在此范围内时触发 tap-doubled。"},
       .max = kLongestReactionSeconds},
      {.key = "flick_gap_seconds",
       .target = &thresholds.flick_gap_seconds,
       .help = {"flicks-dense fires within this.", "间隔在此范围内时触发 flicks-dense。"},
       .max = kLongestReactionSeconds},
      {.key = "max_fingers",
       .target = &thresholds.max_fingers,
       .help = {"too-many-fingers fires above this.",
                "同时需要的手指多于此值时触发 too-many-fingers。"},
       .min = 1},
      {.key = "offset_mismatch_ms",
       .target = &thresholds.offset_mismatch_ms,
       .help = {"offset-mismatch fires on a larger lag.", "偏差超过此值时触发 offset-mismatch。"}},
      {.key = "tempo_drift_ms",
       .target = &thresholds.tempo_drift_ms,
       .help = {"tempo-drift fires when the lag moves by more.",
                "偏差的变化超过此值时触发 tempo-drift。"}},
      {.key = "listed_findings",
       .target = &settings.listed_findings,
       .help = {"How many findings of one rule a report lists; the rest are counted.",
                "报告中每条规则最多列出多少处问题；其余只计数。"},
       .min = 1,
       .max = kMostListedFindings},
      {.key = "rule_severity",
       .target = &settings.rule_severity,
       .help = {"Other severities for rules, each as RULE=error, warning, hint or off.",
                "更改规则的级别，每项写作 RULE=error、warning、hint 或 off。"}},
  };
}

Setting validation_timeout_setting(double& seconds) {
  constexpr double kShortestSeconds = 0.001;
  return {.key = "validation_timeout_seconds",
          .target = &seconds,
          .help = {"How long one validation may run.", "单次检查的时间上限。"},
          .min = kShortestSeconds,
          .max = kLongestTimeoutSeconds};
}

std::optional<SettingProblem> settings_problem(const CheckSettings& settings) {
  for (const std::string& entry : settings.rule_severity) {
    if (const auto change = parse_change(entry); !change) {
      return SettingProblem{
          .key = "rule_severity",
          .message = say("rule_severity: {}", "rule_severity：{}", change.error())};
    }
  }
  return std::nullopt;
}

Findings empty_findings(const CheckSettings& settings) {
  Findings findings(static_cast<std::size_t>(settings.listed_findings));
  for (const std::string& entry : settings.rule_severity) {
    if (const auto change = parse_change(entry)) {
      findings.set_severity(change->rule, change->severity);
    }
  }
  return findings;
}

std::optional<Text> options_problem(const ReportOptions& options) {
  for (const std::string& id : options.ignore) {
    const RuleInfo* info = find_rule(id);
    if (info == nullptr) return no_such_rule(id);
    if (info->severity == Severity::error) {
      return say("{} is an error, which cannot be ignored", "{} 属于错误，不能忽略", id);
    }
  }
  return std::nullopt;
}

}  // namespace chartd
