#pragma once

#include "server/app/command_line.hpp"

namespace chartd::server {

/// Does what the command line asks, and returns the exit status.
int run_task(Invocation invocation);

}  // namespace chartd::server
