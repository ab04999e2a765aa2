#pragma once

#include "client/cli/command.hpp"

namespace chartd::cli {

/// chartctl itself: every command, and the shared options, which point into `context`.
Command program(Context& context);

}  // namespace chartd::cli
