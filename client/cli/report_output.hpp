#pragma once

#include <string>

#include "client/cli/command.hpp"
#include "common/check/report.hpp"

namespace chartd::cli {

/// For `?lang=`.
std::string language_tag(const Context& context);

/// Prints a report in the context's format. People also get `outcome`, a line on what came of it.
void print_report(const Context& context, const Report& report, const std::string& outcome);
/// The same for a report that a server has sent. As JSON, it is printed as it came.
void print_report(const Context& context, const std::string& report, const std::string& outcome);

/// For a command that cannot go on: prints the report, as text on standard error or as its JSON
/// result, and gives the exit status.
int report_errors(const Context& context, const Inspection& inspection, const std::string& path);

}  // namespace chartd::cli
