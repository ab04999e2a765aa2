#include "common/os/console.hpp"
#include "server/app/command_line.hpp"
#include "server/app/tasks.hpp"

int main(int argc, char** argv) {
  namespace os = chartd::os;
  const auto arguments = os::start_program(argc, argv);
  auto invocation = chartd::server::read_command_line(
      arguments,
      {.is_double_click = os::owns_console(), .is_terminal = os::is_terminal(os::Stream::error)});
  if (const int* status = std::get_if<int>(&invocation)) return *status;
  return chartd::server::run_task(std::get<chartd::server::Invocation>(std::move(invocation)));
}
