#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "client/cli/interruption.hpp"
#include "client/cli/program.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/arguments.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/setting.hpp"
#include "common/base/split_flags.hpp"
#include "common/base/user_error.hpp"
#include "common/os/console.hpp"

namespace chartd::cli {
namespace {

/// Whoever double-clicks chartctl, or drops a file on it, has most likely meant chartd. Their
/// window would close before they had read anything.
void keep_window_open(const Context& context) {
  std::cerr << context.translated(
      {"\nchartctl is for typing in a terminal. To start the server, double-click chartd.exe.\n"
       "Press any key to close this window.\n",
       "\nchartctl 需要在终端中输入命令使用。要启动服务器，请双击 chartd.exe。\n"
       "按任意键关闭此窗口。\n"});
  os::wait_for_key();
}

int run_chosen(const Command& command, const Arguments& arguments, const Context& context) {
  if (!context.language_tag.empty() && !parse_language(context.language_tag)) {
    throw UserError({"--lang must be en or zh", "--lang 必须是 en 或 zh"});
  }
  if (!command.run) {
    std::cerr << help_text(*arguments.commands.back(), arguments.command_path(), context.language);
    return kCouldNotRun;
  }
  if ((context.format == "sarif" || context.format == "html") && command.name != "check") {
    throw UserError(
        say("--format {} is for check alone", "--format {} 只能用于 check", context.format));
  }
  const InterruptHandler interrupt_handler;
  const int status = command.run(context);
  if (!std::cout.flush()) throw UserError({"cannot write the output", "无法写出结果"});
  return status;
}

int run_program(const std::vector<std::string>& words) {
  Context context;
  const Command chartctl = program(context);
  Usage usage = usage_of(chartctl);
  const std::vector<Usage::Option> standard = standard_options();
  usage.options.insert(usage.options.begin(), standard.begin(), standard.end());
  const Arguments arguments = parse_arguments(usage, words, split_flags);
  context.language = language_or_system(arguments.last_value("--lang").value_or(""));

  if (const auto output = standard_output(arguments, context.language)) {
    std::cout << *output;
    return kSuccess;
  }
  int status = kCouldNotRun;
  try {
    if (arguments.problem) {
      std::cerr << usage_error_text(arguments, context.language);
    } else {
      status = run_chosen(store_arguments(chartctl, arguments), arguments, context);
    }
  } catch (const Json::exception& error) {
    // Only a server's replies are read with that parser.
    print_error(context, say("The server's answer is not chartd's: {}",
                             "服务器的应答不是 chartd 的：{}", describe(error)));
  } catch (const std::exception& error) {
    print_error(context, describe(error));
  }
  const bool has_command = arguments.commands.size() > 1;
  if (!has_command && os::owns_console()) keep_window_open(context);
  return status;
}

}  // namespace
}  // namespace chartd::cli

int main(int argc, char** argv) {
  return chartd::cli::run_program(chartd::os::start_program(argc, argv));
}
