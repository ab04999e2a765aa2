#include "client/cli/report_output.hpp"

#include <iostream>

#include "client/cli/terminal.hpp"

namespace chartd::cli {

void print_report(const Context& context, const Report& report) {
  if (context.wants_json()) {
    print_json(report_json(report, context.language));
  } else {
    std::cout << report_text(report, {.language = context.language, .color = wants_color()});
  }
}

void print_report(const Context& context, const Report& report, const Text& outcome) {
  print_report(context, report);
  if (!context.wants_json()) print_line(context, outcome);
  std::cout.flush();
}

void print_upload(const Context& context, const client::UploadResult& upload, const Text& outcome) {
  if (context.wants_json()) {
    print_json(upload.report);
    std::cout.flush();
  } else {
    print_report(context, read_report(upload.report), outcome);
  }
}

int report_errors(const Context& context, const Inspection& inspection, const std::string& path) {
  const Report report = make_report(inspection, {.source = path});
  if (context.wants_json()) {
    print_report(context, report);
  } else {
    std::cerr << report_text(report, {.language = context.language});
  }
  return exit_status_of(report);
}

}  // namespace chartd::cli
