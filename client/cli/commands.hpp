#pragma once

#include "client/cli/command.hpp"

namespace chartd::cli {

Command check_command();
Command explain_command();
Command fix_command();
Command floor_command();
Command demo_command();

Command push_command();
Command pull_command();
Command list_command();
Command remove_command();
Command use_command();
Command pin_command();

Command pack_command();
Command watch_command();
Command diff_command();
Command playtest_command();

Command room_command();
Command clock_command();
Command bots_command();
Command doctor_command();

}  // namespace chartd::cli
