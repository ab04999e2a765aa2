#include "common/findings/findings.hpp"

#include <algorithm>

#include "common/base/free_text.hpp"

namespace chartd {

Findings::Findings(std::size_t max_listed) : max_listed_(max_listed) {
  for (const RuleInfo& info : all_rules()) set_severity(info.rule, info.severity);
}

void Findings::add(Rule rule, Breaks breaks, Detail detail) {
  if (count(rule, breaks) < max_listed_) {
    Finding finding{std::move(detail)};
    for (std::string* text :
         {&finding.message.english, &finding.message.chinese, &finding.fix.english,
          &finding.fix.chinese, &finding.place.file, &finding.place.pointer}) {
      *text = cut_text(*text, kLongestQuotedText);
    }
    finding.rule = rule;
    finding.breaks = breaks;
    kept_.push_back(std::move(finding));
  }
  ++counter(rule, breaks);
}

std::size_t& Findings::counter(Rule rule, Breaks breaks) {
  return counts_[static_cast<std::size_t>(rule)][static_cast<std::size_t>(breaks)];
}

std::size_t Findings::count(Rule rule, Breaks breaks) const {
  return counts_[static_cast<std::size_t>(rule)][static_cast<std::size_t>(breaks)];
}

std::size_t Findings::count(Rule rule) const {
  return count(rule, Breaks::nothing) + count(rule, Breaks::phira);
}

void Findings::set_severity(Rule rule, Severity severity) {
  severities_[static_cast<std::size_t>(rule)] = severity;
}

bool Findings::has_fatal_error() const {
  return std::ranges::any_of(all_rules(), [this](const RuleInfo& info) {
    return info.severity == Severity::error && count(info.rule) > 0;
  });
}

}  // namespace chartd
