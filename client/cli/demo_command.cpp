#include <iostream>

#include "client/cli/commands.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/sha256.hpp"
#include "common/base/text.hpp"
#include "common/derive/demo/demo.hpp"
#include "common/system/files.hpp"

namespace chartd::cli {
namespace {

int write_demo(const Context& context, const std::string& output) {
  const std::string package = demo_package();
  replace_file(output_path(output), package);
  if (context.wants_json()) {
    print_json(dump({{"file", output}, {"id", sha256_hex(package)}, {"size", package.size()}}));
  } else {
    std::cout << "Wrote " << printable(output) << " (" << format_bytes(package.size()) << ")\n";
  }
  return kSuccess;
}

}  // namespace

Command demo_command() {
  const auto output = std::make_shared<std::string>();
  return {"demo",
          "Write a short playable package with eased speed events.",
          "Example: chartctl demo -o test.pez",
          {{"-o,--output FILE", "Where to write it.", output.get(), true}},
          run_with(output, write_demo)};
}

}  // namespace chartd::cli
