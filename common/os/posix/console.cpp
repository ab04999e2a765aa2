#include "common/os/console.hpp"

#include <unistd.h>

#include <tuple>

namespace chartd::os {

std::vector<std::string> start_program(int argc, const char* const* argv) {
  return {argv, argv + argc};
}

bool is_terminal(Stream stream) {
  return ::isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) == 1;
}

// A terminal here belongs to its shell, and outlives the program.
bool owns_console() { return false; }

// A terminal passes keys on by the line, so the key is Enter.
void wait_for_key() {
  char key = 0;
  if (::isatty(STDIN_FILENO) == 1) std::ignore = ::read(STDIN_FILENO, &key, 1);
}

}  // namespace chartd::os
