#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "server/runtime/settings.hpp"

namespace chartd::server {

/// How the program was started. When serving, this decides a few settings that are not given.
struct Launch {
  bool is_double_click = false;  ///< turns `open` and `demo` on
  bool is_terminal = false;      ///< turns `log_requests` off
};

struct Invocation {
  enum class Task { serve, check_config, print_config, print_token, verify_store };

  Task task = Task::serve;
  Settings settings;
  bool is_port_chosen = false;  ///< by a flag, a variable or the file
  /// Folders to watch and packages to publish, as they were typed or dropped on the program.
  std::vector<std::filesystem::path> paths;
};

/// Reads the settings: a flag beats a CHARTD_* variable, which beats the file. After --help or a
/// fault, which it prints, it gives the exit status instead. `arguments` start with the program's
/// name.
std::variant<Invocation, int> read_command_line(const std::vector<std::string>& arguments,
                                                const Launch& launch);

}  // namespace chartd::server
