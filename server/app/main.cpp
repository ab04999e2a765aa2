#include <iostream>
#include <variant>

#include "common/base/language.hpp"
#include "common/os/console.hpp"
#include "server/app/command_line.hpp"
#include "server/app/tasks.hpp"

int main(int argc, char** argv) {
  using namespace chartd;
  const std::vector<std::string> arguments = os::start_program(argc, argv);
  const server::Launch launch{.is_double_click = os::owns_console(),
                              .is_terminal = os::is_terminal(os::Stream::error)};
  auto command = server::read_command_line(arguments, launch);
  auto* invocation = std::get_if<server::Invocation>(&command);
  const Language language =
      invocation != nullptr ? invocation->settings.language() : server::Settings().language();
  const int status = invocation != nullptr ? server::run_task(std::move(*invocation))
                                           : *std::get_if<int>(&command);
  // The window closes with the program, and would take the reason with it.
  if (status != 0 && launch.is_double_click) {
    const FixedText prompt{"Press any key to close this window.", "按任意键关闭此窗口。"};
    std::cerr << '\n' << prompt.in(language) << '\n';
    os::wait_for_key();
  }
  return status;
}
