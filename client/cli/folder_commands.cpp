#include <fmt/core.h>

#include <iostream>
#include <thread>

#include "client/cli/chart_ids.hpp"
#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/report_output.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/check/report.hpp"
#include "common/derive/pack/folder_feed.hpp"
#include "common/derive/pack/pack.hpp"

namespace chartd::cli {
namespace {

namespace fs = std::filesystem;

struct FolderValues {
  std::string folder;
  std::string output;
  CheckArguments arguments;
};

void require_folder(const std::string& path) {
  if (!fs::is_directory(path)) throw std::runtime_error(quote(path) + " is not a folder");
}

int pack(const Context& context, const FolderValues& values) {
  require_folder(values.folder);
  const std::string output = values.output.empty()
                                 ? fs::canonical(values.folder).filename().string() + ".pez"
                                 : values.output;
  const PackResult result =
      pack_folder(values.arguments.setup().start(values.folder).get(), output_path(output));
  if (!result.report.ok) {
    print_report(context, result.report, "Nothing was written.");
    return kFoundErrors;
  }
  if (context.wants_json()) {
    print_json(
        dump({{"file", output}, {"size", fs::file_size(output)}, {"left_out", result.left_out}}));
    return kSuccess;
  }
  for (const std::string& name : result.left_out)
    std::cout << "Left out " << printable(name) << '\n';
  std::cout << "Wrote " << printable(output) << " (" << format_bytes(fs::file_size(output))
            << ")\n";
  return kSuccess;
}

int watch(const Context& context, const FolderValues& values) {
  require_folder(values.folder);
  const client::Client client(context.server);
  const std::string refused = "Not published: the last good revision stays.";
  FolderFeed feed{
      .request = values.arguments.setup().request,
      .temp_folder = fs::temp_directory_path(),
      .on_package =
          [&](os::TempPath package) {
            const auto result = client.upload(
                package.path(), {{"source", "watch"}, {"lang", language_tag(context)}});
            print_report(context, result.report,
                         result.ok
                             ? fmt::format("Published revision {} ({}).",
                                           client.chart(result.id).revision, short_id(result.id))
                             : refused);
          },
      .on_broken = [&](const Report& report) { print_report(context, report, refused); },
      .on_trouble =
          [&](const Text& trouble) {
            std::cerr << "chartctl: " << printable(trouble.in(context.language)) << '\n';
          }};
  feed.request.path = values.folder;
  catch_interrupts();
  const std::jthread feeder([&feed](const std::stop_token& stop) {
    feed.request.stop = stop;
    run_folder_feed(feed);
  });
  while (!was_interrupted()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  return kSuccess;
}

}  // namespace

Command pack_command() {
  const auto values = std::make_shared<FolderValues>();
  Command command{
      "pack",
      "Pack a chart folder, without autosaves and unused files.",
      "The same files give the same bytes. With errors, nothing is written.",
      {{"DIR", "An RPE chart folder.", &values->folder, true},
       {"-o,--output FILE", "Where to write it; by default the folder's name, with .pez.",
        &values->output}},
      run_with(values, pack)};
  values->arguments.add_to(command);
  return command;
}

Command watch_command() {
  const auto values = std::make_shared<FolderValues>();
  Command command{
      "watch",
      "Pack and upload each save, until interrupted.",
      "For a server elsewhere; on its own machine, use chartd --watch.",
      {{"DIR", "An RPE chart folder, or RPE's Resources folder.", &values->folder, true}},
      run_with(values, watch)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
