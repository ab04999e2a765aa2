#pragma once

#include <string>
#include <vector>

#include "client/cli/command.hpp"
#include "common/check/inspection.hpp"
#include "common/check/timed_request.hpp"

namespace chartd::cli {

/// How to inspect charts, as the CheckArguments, the environment and the settings file say.
struct CheckSetup {
  InspectRequest request;  ///< with no path yet
  double timeout_seconds = kDefaultValidationSeconds;

  /// The request for one file, whose time limit runs from now. `path` is in UTF-8.
  TimedRequest start(const std::string& path) const;
};

/// A required positional argument that names a chart in any of its forms.
Argument chart_argument(std::string name, std::string* path);

/// The options of every command that reads a chart.
struct CheckArguments {
  std::string speed_model = "auto";
  std::string config;
  std::vector<std::string> overrides;

  /// Adds the options, which point into this object, to the command.
  void add_to(Command& command);

  /// As for chartd, --set beats CHARTD_*, which beats the file. Throws UserError.
  CheckSetup setup(const Context& context) const;
};

}  // namespace chartd::cli
