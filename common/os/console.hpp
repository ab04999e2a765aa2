#pragma once

#include <string>
#include <vector>

namespace chartd::os {

enum class Stream { output, error };

/// Call it first in main(). Afterwards the standard streams pass bytes unchanged, and a terminal
/// shows UTF-8 and ANSI escapes. Returns the arguments in UTF-8, the program's name first.
std::vector<std::string> start_program(int argc, const char* const* argv);

bool is_terminal(Stream stream);

/// Whether the console window was made for this program and closes with it, as after a
/// double-click.
bool owns_console();

/// Returns when a key is pressed in the console, or at once if there is none.
void wait_for_key();

}  // namespace chartd::os
