#include "client/cli/commands.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/sha256.hpp"
#include "common/derive/demo/demo.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::cli {
namespace {

int write_demo(const Context& context, const std::string& output) {
  const std::string package = demo_package();
  os::replace_file(output_path(output), package);
  print_result(context, wrote_file(output, package.size()),
               {{"file", output}, {"id", sha256_hex(package)}, {"size", package.size()}});
  return kSuccess;
}

}  // namespace

Command demo_command() {
  const auto output = std::make_shared<std::string>();
  return {.name = "demo",
          .summary = {"Write a short playable package with eased speed events.",
                      "生成一个可游玩的短谱面包，其中含有带缓动的流速事件。"},
          .examples = {"chartctl demo -o test.pez"},
          .arguments = {output_argument(output.get())},
          .run = run_with(output, write_demo)};
}

}  // namespace chartd::cli
