#include "server/app/command_line.hpp"
#include "server/app/tasks.hpp"

int main(int argc, char** argv) {
  auto invocation = chartd::server::read_command_line(argc, argv);
  if (const int* status = std::get_if<int>(&invocation)) return *status;
  return chartd::server::run_task(std::get<chartd::server::Invocation>(std::move(invocation)));
}
