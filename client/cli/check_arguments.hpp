#pragma once

#include <string>
#include <vector>

#include "client/cli/command.hpp"
#include "client/cli/timed_request.hpp"
#include "common/check/inspection.hpp"

namespace chartd::cli {

/// What CheckArguments come to.
struct CheckSetup {
  InspectRequest request;  ///< with no path yet
  double timeout_seconds = kDefaultValidationSeconds;

  /// Starts the time for one file.
  TimedRequest start(const std::filesystem::path& path) const;
};

/// The options of every command that reads a chart.
struct CheckArguments {
  std::string speed_model = "auto";
  std::string config;
  std::vector<std::string> overrides;

  /// Adds the options, which point into this object, to the command.
  void add_to(Command& command);

  /// As for chartd, --set beats CHARTD_*, which beats the file.
  CheckSetup setup() const;
};

}  // namespace chartd::cli
