#pragma once

#include "client/cli/command.hpp"

namespace chartd::cli {

/// The options that all commands share, as typed.
struct SharedOptions {
  std::string format = "text";
  std::string language;
  std::string server;
  std::string token;
  std::string room = "main";
};

/// chartctl itself: the shared options and every command.
Command program(SharedOptions& options);

/// Fills in what was not given from the environment, the locale and the default data folder.
Context context_of(const SharedOptions& options);

}  // namespace chartd::cli
