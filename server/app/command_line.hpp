#pragma once

#include <variant>

#include "server/runtime/settings.hpp"

namespace chartd::server {

struct Invocation {
  enum class Task { serve, check_config, print_config, print_token, verify_store };

  Task task = Task::serve;
  Settings settings;
  bool is_port_chosen = false;  ///< by a flag, a variable or the file
};

/// Reads the settings: a flag beats a CHARTD_* variable, which beats the file. After --help or a
/// fault, which it prints, it gives the exit status instead.
std::variant<Invocation, int> read_command_line(int argc, const char* const* argv);

}  // namespace chartd::server
