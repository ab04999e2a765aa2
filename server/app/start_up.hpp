#pragma once

#include "server/app/command_line.hpp"

namespace chartd::server {

/// Opens the data folder and a port, and serves until a stop signal. If a chartd has the folder
/// already, and there is a desk to open or a path to take, that one gets them instead. Throws if
/// it cannot start.
void start_serving(Invocation invocation);

}  // namespace chartd::server
