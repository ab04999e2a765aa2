#pragma once

#include <iostream>
#include <string>

#include "client/cli/command.hpp"
#include "client/cli/terminal.hpp"
#include "common/check/report.hpp"
#include "common/package/text.hpp"

namespace chartd::cli {

/// For `?lang=`.
inline std::string language_tag(const Context& context) {
  return context.language == Language::chinese ? "zh" : "en";
}

/// Prints a report in the context's format. People also get `outcome`, a line on what came of it.
inline void print_report(const Context& context, const std::string& report,
                         const std::string& outcome) {
  if (context.wants_json()) {
    print_json(report);
  } else {
    std::cout << report_text(report, {context.language, wants_color()}) << printable(outcome)
              << '\n';
  }
  std::cout.flush();
}

}  // namespace chartd::cli
