#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "common/base/text.hpp"
#include "common/check/report.hpp"

namespace chartd {
namespace {

// The parameters of ANSI's escape for colours.
constexpr std::string_view kBold = "1";
constexpr std::string_view kDim = "2";
constexpr std::string_view kRed = "1;31";
constexpr std::string_view kGreen = "1;32";
constexpr std::string_view kYellow = "1;33";
constexpr std::string_view kCyan = "1;36";

std::string_view color_of(Severity severity) {
  if (severity == Severity::error) return kRed;
  return severity == Severity::warning ? kYellow : kCyan;
}

Text counted(std::size_t count, std::string_view noun, std::string_view chinese) {
  return {fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s"),
          fmt::format("{} {}", count, chinese)};
}

class TextWriter {
 public:
  TextWriter(const Report& report, const TextStyle& style) : report_(report), style_(style) {}

  std::string write() {
    write_heading();
    const std::vector<ReportedFinding>& findings = report_.findings;
    for (auto first = findings.begin(); first != findings.end();) {
      const auto end = std::find_if(first, findings.end(), [&](const ReportedFinding& finding) {
        return finding.rule != first->rule || finding.severity != first->severity;
      });
      write_group({first, end});
      first = end;
    }
    write_summary();
    return std::move(text_);
  }

 private:
  std::string translated(const Text& text) const { return text.in(style_.language); }

  std::string painted(std::string_view color, std::string_view text) const {
    return style_.color ? fmt::format("\x1b[{}m{}\x1b[0m", color, text) : std::string(text);
  }

  void write_heading() {
    if (!report_.source.empty()) text_ += painted(kBold, printable(report_.source)) + "\n";
    if (!report_.chart) return;
    const ChartDetails& chart = *report_.chart;
    std::vector<std::string> facts;
    for (const std::string& fact : {chart.name, chart.level, chart.charter}) {
      if (!fact.empty()) facts.push_back(printable(fact));
    }
    facts.push_back(translated(counted(chart.lines, "line", "条判定线")));
    facts.push_back(translated(counted(chart.notes, "note", "个音符")));
    if (chart.music_seconds) facts.push_back(format_clock(*chart.music_seconds, /*decimals=*/0));
    facts.emplace_back(to_string(chart.format));
    text_ += fmt::format("{}\n", fmt::join(facts, " · "));
  }

  /// As RPE shows it, where the finding is on a line; else the place in the file.
  std::string place_text(const ReportedFinding& finding) const {
    std::vector<std::string> parts;
    if (finding.line) parts.push_back(translated(say("line {}", "{} 号线", *finding.line)));
    if (finding.layer) parts.push_back(translated(say("layer {}", "第 {} 层", *finding.layer)));
    if (!finding.beat.empty()) {
      parts.push_back(translated(say("beat {}", "第 {} 拍", finding.beat)));
      if (finding.seconds) parts.back() += " (" + format_clock(*finding.seconds) + ")";
    }
    if (finding.text_line) {
      parts.push_back(fmt::format("{}:{}", finding.file, *finding.text_line));
      if (finding.text_column) parts.back() += fmt::format(":{}", *finding.text_column);
    } else if (parts.empty() && !finding.file.empty()) {
      parts.push_back(finding.file);
    }
    if (finding.beat.empty() && !finding.pointer.empty()) parts.push_back(finding.pointer);
    return printable(fmt::to_string(fmt::join(parts, ", ")));
  }

  /// Findings of one rule and one severity.
  void write_group(std::span<const ReportedFinding> group) {
    const std::string& rule = group.front().rule;
    const Severity severity = group.front().severity;
    const std::string label =
        fmt::format("{}[{}]", name_of(severity).in(style_.language), printable(rule));
    text_ += "\n" + painted(color_of(severity), label);
    if (const RuleInfo* info = find_rule(rule)) {
      text_ += " " + painted(kBold, info->title.in(style_.language));
    }
    text_ += "\n";
    std::vector<std::string> fixes;
    for (const ReportedFinding& finding : group) {
      write_finding(finding);
      std::string fix = printable(translated(finding.fix));
      if (std::ranges::count(fixes, fix) == 0) fixes.push_back(std::move(fix));
    }
    write_omitted(rule);
    for (const std::string& fix : fixes) {
      text_ += "  " + painted(kGreen, translated({"fix: ", "修复："})) + fix + "\n";
    }
  }

  void write_finding(const ReportedFinding& finding) {
    text_ += "  ";
    if (const std::string place = place_text(finding); !place.empty()) {
      text_ += painted(kDim, place + ":") + " ";
    }
    text_ += printable(translated(finding.message));
    if (finding.breaks == Breaks::phira) {
      text_ += " " + painted(kRed, translated({"[breaks Phira]", "[Phira 无法游玩]"}));
    }
    text_ += "\n";
  }

  /// A rule may have a group for each severity. Only the first tells how many were omitted.
  void write_omitted(const std::string& rule) {
    const bool is_first_group = written_rules_.insert(rule).second;
    const auto omitted = std::ranges::find(report_.omitted, rule, &OmittedFindings::rule);
    if (!is_first_group || omitted == report_.omitted.end()) return;
    const Text more = say("… and {} more", "……另有 {} 处", omitted->count);
    text_ += "  " + painted(kDim, translated(more)) + "\n";
  }

  void write_summary() {
    if (!report_.findings.empty()) text_ += "\n";
    text_ += report_.ok ? painted(kGreen, translated({"Passed", "通过"}))
                        : painted(kRed, translated({"Failed", "未通过"}));
    text_ += translated(say(": {}, {}, {}\n", "：{}，{}，{}\n",
                            counted(report_.counts.error, "error", "个错误"),
                            counted(report_.counts.warning, "warning", "个警告"),
                            counted(report_.counts.hint, "hint", "个提示")));
  }

  const Report& report_;
  const TextStyle& style_;
  std::set<std::string> written_rules_;
  std::string text_;
};

}  // namespace

FixedText name_of(Severity severity) {
  switch (severity) {
    case Severity::error: return {"error", "错误"};
    case Severity::warning: return {"warning", "警告"};
    case Severity::hint: return {"hint", "提示"};
    case Severity::off: break;
  }
  return {"off", "关闭"};
}

std::string report_text(const Report& report, const TextStyle& style) {
  return TextWriter(report, style).write();
}

}  // namespace chartd
