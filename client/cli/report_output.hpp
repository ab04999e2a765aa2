#pragma once

#include <string>

#include "client/cli/command.hpp"
#include "client/lib/client.hpp"
#include "common/check/report.hpp"

namespace chartd::cli {

inline int exit_status_of(const Report& report) { return report.ok ? kSuccess : kFoundErrors; }

/// Prints a report on standard output, as text or as JSON.
void print_report(const Context& context, const Report& report);

/// The same, and people also get `outcome`, a line on what came of it.
void print_report(const Context& context, const Report& report, const Text& outcome);

/// The same for the server's report of an upload. As JSON, it is printed as it came.
void print_upload(const Context& context, const client::UploadResult& upload, const Text& outcome);

/// For a command that cannot go on: prints the report, as text on standard error or as its JSON
/// result, and gives the exit status.
int report_errors(const Context& context, const Inspection& inspection, const std::string& path);

}  // namespace chartd::cli
