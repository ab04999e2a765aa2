#include "common/check/report_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/base/text.hpp"

namespace chartd {
namespace {

Text counted(std::size_t count, std::string_view noun, std::string_view chinese) {
  return {fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s"),
          fmt::format("{} {}", count, chinese)};
}

/// The two clocks differ by the offset, so each time says which it is on.
Text times_text(double chart_time, double music_time) {
  const std::string chart = format_clock(chart_time);
  const std::string music = format_clock(music_time);
  if (chart == music) return say(" (chart and music time {})", "（谱面及音乐时间 {}）", chart);
  return say(" (chart time {}, music time {})", "（谱面时间 {}，音乐时间 {}）", chart, music);
}

}  // namespace

std::vector<std::string> chart_facts(const ChartDetails& chart, Language language) {
  std::vector<std::string> facts;
  for (const std::string& fact : {chart.name, chart.level, chart.charter}) {
    if (!fact.empty()) facts.push_back(fact);
  }
  facts.push_back(counted(chart.lines, "line", "条判定线").in(language));
  facts.push_back(counted(chart.notes, "note", "个音符").in(language));
  if (chart.music_seconds) facts.push_back(format_clock(*chart.music_seconds, /*decimals=*/0));
  facts.emplace_back(to_string(chart.format));
  return facts;
}

std::vector<std::string> chart_place(const ReportedFinding& finding, Language language) {
  std::vector<std::string> parts;
  if (finding.line) parts.push_back(say("line {}", "{} 号线", *finding.line).in(language));
  if (finding.layer) parts.push_back(say("layer {}", "第 {} 层", *finding.layer).in(language));
  if (finding.beat.empty()) return parts;
  parts.push_back(say("beat {}", "第 {} 拍", finding.beat).in(language));
  if (finding.seconds && finding.music_time) {
    parts.back() += times_text(*finding.seconds, *finding.music_time).in(language);
  } else if (finding.seconds) {
    parts.back() +=
        say(" (chart time {})", "（谱面时间 {}）", format_clock(*finding.seconds)).in(language);
  }
  return parts;
}

std::string place_text(const ReportedFinding& finding, Language language) {
  std::vector<std::string> parts = chart_place(finding, language);
  if (finding.text_line) {
    parts.push_back(fmt::format("{}:{}", finding.file, *finding.text_line));
    if (finding.text_column) parts.back() += fmt::format(":{}", *finding.text_column);
  } else if (parts.empty() && !finding.file.empty()) {
    parts.push_back(finding.file);
  }
  if (finding.beat.empty() && !finding.pointer.empty()) parts.push_back(finding.pointer);
  return fmt::to_string(fmt::join(parts, ", "));
}

Text counts_text(const FindingCounts& counts) {
  return say("{}, {}, {}", "{}，{}，{}", counted(counts.error, "error", "个错误"),
             counted(counts.warning, "warning", "个警告"), counted(counts.hint, "hint", "个提示"));
}

Text timing_text(const std::optional<ReportedTiming>& timing) {
  if (!timing) {
    return {"No clear match between the notes and the music was found, so there is no advice.",
            "未找到音符与音乐之间明确的对应，因此不给出建议。"};
  }
  const Text doubt = timing->other_lag_ms
                         ? say(" That is in doubt: {:+.0f} ms fits about as well.",
                               "这一结果存疑：{:+.0f} 毫秒也同样吻合。", *timing->other_lag_ms)
                         : Text{};
  return say("The music lags the notes by {:+.1f} ms (drift {:+.1f} ms, confidence {:.2f}).{}",
             "音乐相对音符的偏差为 {:+.1f} 毫秒（漂移 {:+.1f} 毫秒，置信度 {:.2f}）。{}",
             timing->lag_ms, timing->drift_ms, timing->confidence, doubt);
}

std::vector<std::span<const ReportedFinding>> groups_of(const Report& report) {
  std::vector<std::span<const ReportedFinding>> groups;
  for (auto first = report.findings.begin(); first != report.findings.end();) {
    const auto end =
        std::find_if(first, report.findings.end(), [&](const ReportedFinding& finding) {
          return finding.rule != first->rule || finding.severity != first->severity;
        });
    groups.emplace_back(first, end);
    first = end;
  }
  return groups;
}

}  // namespace chartd
