#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "common/base/text.hpp"
#include "common/check/report.hpp"
#include "common/check/report_words.hpp"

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

class TextWriter {
 public:
  TextWriter(const Report& report, const TextStyle& style) : report_(report), style_(style) {}

  std::string write() {
    write_heading();
    for (const std::span<const ReportedFinding> group : groups_of(report_)) write_group(group);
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
    const std::vector<std::string> facts = chart_facts(*report_.chart, style_.language);
    text_ += printable(fmt::to_string(fmt::join(facts, " · "))) + "\n";
    if (report_.is_deep) text_ += translated(timing_text(report_.timing)) + "\n";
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
    if (const std::string place = printable(place_text(finding, style_.language)); !place.empty()) {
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
    text_ += translated(say(": {}\n", "：{}\n", counts_text(report_.counts)));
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
