#pragma once

#include <string>
#include <vector>

#include "client/cli/command.hpp"
#include "common/check/inspection.hpp"

namespace chartd::cli {

/// The options of every command that reads a chart.
struct CheckArguments {
  std::string speed_model = "auto";
  std::string config;
  std::vector<std::string> overrides;

  /// Adds the options, which point into this object, to the command.
  void add_to(Command& command);

  /// A request with no path yet. As for chartd, --set beats CHARTD_*, which beats the file.
  InspectRequest request() const;
};

/// For a command that cannot go on: prints the report, as text on standard error or as its JSON
/// result, and gives the exit status.
int report_errors(const Context& context, const Inspection& inspection, const std::string& path);

}  // namespace chartd::cli
