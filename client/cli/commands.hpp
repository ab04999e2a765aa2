#pragma once

#include "client/cli/command.hpp"

namespace chartd::cli {

Command demo_command();

Command push_command();
Command pull_command();
Command list_command();
Command remove_command();
Command use_command();
Command pin_command();

Command room_command();
Command clock_command();
Command bots_command();

}  // namespace chartd::cli
