#include "common/findings/rule.hpp"

#include <algorithm>
#include <array>

#include "common/findings/texts/rule_texts.hpp"

namespace chartd {

std::string_view to_string(Severity severity) {
  switch (severity) {
    case Severity::error: return "error";
    case Severity::warning: return "warning";
    case Severity::hint: return "hint";
    case Severity::off: break;
  }
  return "off";
}

std::optional<Severity> parse_severity(std::string_view name) {
  for (const auto severity : {Severity::error, Severity::warning, Severity::hint, Severity::off}) {
    if (name == to_string(severity)) return severity;
  }
  return std::nullopt;
}

std::span<const RuleInfo> all_rules() {
  static const auto rules = [] {
    std::array<RuleInfo, kRuleCount> ordered{};
    for (const auto part : {package_rule_texts(), phira_rule_texts(), chart_rule_texts(),
                            event_rule_texts(), note_rule_texts(), music_rule_texts()}) {
      for (const RuleInfo& info : part) ordered[static_cast<std::size_t>(info.rule)] = info;
    }
    return ordered;
  }();
  return rules;
}

const RuleInfo& info_of(Rule rule) { return all_rules()[static_cast<std::size_t>(rule)]; }

const RuleInfo* find_rule(std::string_view id) {
  const auto rules = all_rules();
  const auto found = std::ranges::find(rules, id, &RuleInfo::id);
  return found == rules.end() ? nullptr : &*found;
}

}  // namespace chartd
