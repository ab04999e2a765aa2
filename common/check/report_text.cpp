#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>
#include <stdexcept>

#include "common/base/text.hpp"
#include "common/check/report.hpp"

namespace chartd {
namespace {

using nlohmann::json;

constexpr std::string_view kBold = "1";
constexpr std::string_view kDim = "2";
constexpr std::string_view kRed = "1;31";
constexpr std::string_view kGreen = "1;32";
constexpr std::string_view kYellow = "1;33";
constexpr std::string_view kCyan = "1;36";

std::string text_at(const json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? "" : printable(found->get<std::string>());
}

Text counted(std::size_t count, std::string_view noun, std::string_view chinese) {
  return {fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s"),
          fmt::format("{} {}", count, chinese)};
}

class TextReport {
 public:
  TextReport(const json& report, const TextStyle& style) : report_(report), style_(style) {}

  std::string render() {
    heading();
    const json& findings = report_.at("findings");
    for (std::size_t first = 0, end = 0; first < findings.size(); first = end) {
      while (end < findings.size() && findings.at(end).at("rule") == findings[first].at("rule") &&
             findings[end].at("severity") == findings[first].at("severity")) {
        ++end;
      }
      group(findings, first, end);
    }
    summary();
    return std::move(text_);
  }

 private:
  std::string local(const Text& text) const { return text.in(style_.language); }

  std::string paint(std::string_view color, std::string_view text) const {
    return style_.color ? fmt::format("\x1b[{}m{}\x1b[0m", color, text) : std::string(text);
  }

  void heading() {
    const std::string source = text_at(report_, "source");
    if (!source.empty()) text_ += paint(kBold, source) + "\n";
    const json& chart = report_.at("chart");
    if (chart.is_null()) return;
    std::vector<std::string> facts;
    for (const char* key : {"name", "level", "charter"}) {
      if (std::string fact = text_at(chart, key); !fact.empty()) facts.push_back(std::move(fact));
    }
    facts.push_back(local(counted(chart.at("lines"), "line", "条判定线")));
    facts.push_back(local(counted(chart.at("notes"), "note", "个音符")));
    if (const json seconds = chart.value("music_seconds", json()); seconds.is_number()) {
      facts.push_back(format_clock(seconds, 0));
    }
    facts.push_back(text_at(chart, "format"));
    text_ += fmt::format("{}\n", fmt::join(facts, " · "));
  }

  /// As RPE shows it, where the finding is on a line; else the place in the file.
  std::string place(const json& finding) const {
    std::vector<std::string> parts;
    const auto number = [&](const char* key) { return finding.at(key).get<std::size_t>(); };
    if (finding.contains("line")) {
      parts.push_back(local(say("line {}", "{} 号线", number("line"))));
    }
    if (finding.contains("layer")) {
      parts.push_back(local(say("layer {}", "第 {} 层", number("layer"))));
    }
    if (finding.contains("beat")) {
      parts.push_back(local(say("beat {}", "第 {} 拍", text_at(finding, "beat"))));
      if (finding.contains("seconds"))
        parts.back() += " (" + format_clock(finding["seconds"]) + ")";
    }
    std::string file = text_at(finding, "file");
    if (finding.contains("text_line")) {
      file += fmt::format(":{}", number("text_line"));
      if (finding.contains("text_column")) file += fmt::format(":{}", number("text_column"));
      parts.push_back(file);
    } else if (parts.empty() && !file.empty()) {
      parts.push_back(file);
    }
    if (!finding.contains("beat") && finding.contains("pointer")) {
      parts.push_back(text_at(finding, "pointer"));
    }
    return fmt::to_string(fmt::join(parts, ", "));
  }

  std::string severity_label(const std::string& name, const std::string& rule) const {
    const Severity severity = parse_severity(name).value_or(Severity::hint);
    return paint(severity == Severity::error     ? kRed
                 : severity == Severity::warning ? kYellow
                                                 : kCyan,
                 fmt::format("{}[{}]", name_of(severity).in(style_.language), rule));
  }

  void group(const json& findings, std::size_t first, std::size_t end) {
    const std::string rule = text_at(findings[first], "rule");
    text_ += "\n" + severity_label(text_at(findings[first], "severity"), rule);
    if (const RuleInfo* info = find_rule(rule)) {
      text_ += " " + paint(kBold, info->title.in(style_.language));
    }
    text_ += "\n";
    std::vector<std::string> fixes;
    for (std::size_t i = first; i < end; ++i) {
      const json& finding = findings[i];
      const std::string where = place(finding);
      text_ += "  " + (where.empty() ? "" : paint(kDim, where + ":") + " ");
      text_ += text_at(finding, "message");
      if (!finding.at("breaks").empty()) {
        text_ += " " + paint(kRed, local({"[breaks Phira]", "[Phira 无法游玩]"}));
      }
      text_ += "\n";
      std::string fix = text_at(finding, "fix");
      if (std::ranges::count(fixes, fix) == 0) fixes.push_back(std::move(fix));
    }
    const std::size_t omitted = report_.at("omitted").value(rule, std::size_t{0});
    if (omitted > 0 && counted_rules_.insert(rule).second) {
      text_ += "  " + paint(kDim, local(say("… and {} more", "……另有 {} 处", omitted))) + "\n";
    }
    for (const std::string& fix : fixes) {
      text_ += "  " + paint(kGreen, local({"fix: ", "修复："})) + fix + "\n";
    }
  }

  void summary() {
    const json& counts = report_.at("counts");
    if (!report_.at("findings").empty()) text_ += "\n";
    text_ += report_.at("ok").get<bool>() ? paint(kGreen, local({"Passed", "通过"}))
                                          : paint(kRed, local({"Failed", "未通过"}));
    text_ += local(say(": {}, {}, {}\n", "：{}，{}，{}\n",
                       counted(counts.at("error"), "error", "个错误"),
                       counted(counts.at("warning"), "warning", "个警告"),
                       counted(counts.at("hint"), "hint", "个提示")));
  }

  const json& report_;
  const TextStyle& style_;
  std::set<std::string> counted_rules_;  ///< a rule may have a group for each severity
  std::string text_;
};

}  // namespace

FixedText name_of(Severity severity) {
  constexpr std::array kChinese{"错误", "警告", "提示", "关闭"};
  return {to_string(severity), kChinese[static_cast<std::size_t>(severity)]};
}

std::string report_text(std::string_view report_json, const TextStyle& style) try {
  const json report = json::parse(report_json);
  return TextReport(report, style).render();
} catch (const json::exception& error) {
  throw std::invalid_argument("not a validation report: " + printable(error.what()));
}

}  // namespace chartd
