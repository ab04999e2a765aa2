#pragma once

#include <span>

#include "common/findings/rule.hpp"

// What each rule means and how to mend it, by subject. docs/rules.md repeats the English.

namespace chartd {

std::span<const RuleInfo> package_catalogue();
std::span<const RuleInfo> chart_catalogue();
std::span<const RuleInfo> event_catalogue();
std::span<const RuleInfo> note_catalogue();

}  // namespace chartd
