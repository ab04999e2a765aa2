#include "client/cli/report_output.hpp"

#include <iostream>

#include "client/cli/terminal.hpp"
#include "common/base/text.hpp"
#include "common/check/report.hpp"

namespace chartd::cli {

std::string language_tag(const Context& context) {
  return context.language == Language::chinese ? "zh" : "en";
}

void print_report(const Context& context, const Report& report, const std::string& outcome) {
  if (context.wants_json()) {
    print_json(report_json(report, context.language));
  } else {
    std::cout << report_text(report, {context.language, wants_color()}) << printable(outcome)
              << '\n';
  }
  std::cout.flush();
}

void print_report(const Context& context, const std::string& report, const std::string& outcome) {
  if (!context.wants_json()) return print_report(context, read_report(report), outcome);
  print_json(report);
  std::cout.flush();
}

int report_errors(const Context& context, const Inspection& inspection, const std::string& path) {
  const Report report = make_report(inspection, {.source = path});
  if (context.wants_json()) {
    print_json(report_json(report, context.language));
  } else {
    std::cerr << report_text(report, {context.language});
  }
  return kFoundErrors;
}

}  // namespace chartd::cli
