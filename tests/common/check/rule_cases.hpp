#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "tests/support/sample_chart.hpp"

namespace chartd::test {

/// A package on which no rule fires, until a case changes it.
struct Sample {
  Json chart = sample_chart();
  Files files = sample_files();
  std::function<void(std::string&)> edit_chart_text;
  std::function<void(std::vector<RawEntry>&)> edit_entries;
  std::function<void(std::string&)> edit_zip;
  CheckSettings settings;
  bool is_deep = false;

  Json& line(std::size_t index = 0) { return chart["judgeLineList"][index]; }
  Json& list(const char* key, std::size_t layer = 0) { return line()["eventLayers"][layer][key]; }
  Json& notes() { return line()["notes"]; }
  Json& tap() { return notes()[0]; }

  std::string zip() const;
};

/// `change(sample, true)` makes the rule fire, and `change(sample, false)` is a near miss.
struct RuleCase {
  std::string fires;  ///< the rule's id, with "!" after it if it breaks Phira
  std::string name;
  std::function<void(Sample&, bool)> change;
  std::string says;                     ///< a part of the English message
  std::vector<std::string> besides;     ///< what fires in both packages
  std::vector<std::string> along_with;  ///< what else fires when the rule does
};

inline void PrintTo(const RuleCase& rule_case, std::ostream* out) { *out << rule_case.name; }

std::vector<RuleCase> package_cases();
std::vector<RuleCase> chart_cases();
std::vector<RuleCase> phira_cases();

}  // namespace chartd::test
