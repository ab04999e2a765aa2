#pragma once

#include <span>

#include "common/findings/rule.hpp"

// What each rule means and how to mend it, by subject. docs/rules.md repeats the English.

namespace chartd {

std::span<const RuleInfo> package_rule_texts();
std::span<const RuleInfo> phira_rule_texts();
std::span<const RuleInfo> chart_rule_texts();
std::span<const RuleInfo> event_rule_texts();
std::span<const RuleInfo> note_rule_texts();
std::span<const RuleInfo> music_rule_texts();

}  // namespace chartd
