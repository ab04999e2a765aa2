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

}  // namespace chartd::cli
