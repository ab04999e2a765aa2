#include <cstdint>
#include <filesystem>

#include "client/cli/chart_ids.hpp"
#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/find_server.hpp"
#include "client/cli/interruption.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/report_output.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/user_error.hpp"
#include "common/derive/pack/folder_feed.hpp"
#include "common/derive/pack/pack.hpp"
#include "common/os/file.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::cli {
namespace {

namespace fs = std::filesystem;

struct FolderValues {
  std::string folder;
  std::string output;
  CheckArguments arguments;
};

fs::path existing_folder(const std::string& given) {
  fs::path folder = os::path_from_utf8(given);
  if (!fs::is_directory(folder)) throw UserError(say("{} is not a folder", "{} 不是文件夹", given));
  return folder;
}

std::string default_package_name(const fs::path& folder) {
  const fs::path name = fs::canonical(folder).filename();
  if (name.empty()) {
    throw UserError(say("{} has no name for the package. Give one with -o",
                        "{} 没有可用作谱面包名的名字。请用 -o 指定", os::to_utf8(folder)));
  }
  return os::to_utf8(name) + ".pez";
}

int pack(const Context& context, const FolderValues& values) {
  const fs::path folder = existing_folder(values.folder);
  const std::string name = values.output.empty() ? default_package_name(folder) : values.output;
  const fs::path output = output_path(name);
  const PackResult result =
      pack_folder(values.arguments.setup(context).start(values.folder).get(), output);
  if (result.report.ok) {
    if (!context.wants_json()) {
      for (const std::string& file : result.left_out)
        print_line(context, say("Left out {}", "已略去 {}", file));
    }
    const std::uint64_t size = os::File::open(output).size();
    print_result(context, wrote_file(name, size),
                 {{"file", name}, {"size", size}, {"left_out", result.left_out}});
  } else {
    print_report(context, result.report, {"Nothing was written.", "没有写入任何文件。"});
  }
  return exit_status_of(result.report);
}

Text not_published() {
  return {"Not published: the last good revision stays.", "未发布：保留上一个正常的版本。"};
}

bool publish_save(const Context& context, const client::Client& client,
                  const PackedInspection& save) {
  const os::TempPath package(fs::temp_directory_path());
  write_package(save, package.path(), os::Readers::owner);
  const client::UploadResult upload = client.upload(package.path(), {{"source", "watch"}});
  print_upload(context, upload,
               upload.ok ? say("Published revision {} ({}).", "已发布第 {} 版（{}）。",
                               client.chart(upload.id).revision, short_id(upload.id))
                         : not_published());
  return upload.ok;
}

int watch(const Context& context, const FolderValues& values) {
  const fs::path folder = existing_folder(values.folder);
  const client::Client client(find_server(context));
  const CheckSetup setup = values.arguments.setup(context);
  FolderFeed feed{
      .request = setup.request,
      .timeout_seconds = setup.timeout_seconds,
      .on_save = [&](const PackedInspection& save,
                     const FeedMemory& /*memory*/) { return publish_save(context, client, save); },
      .on_unchanged =
          [&](const PackedInspection& /*save*/) {
            if (!context.wants_json()) print_line(context, nothing_new_saved());
          },
      .on_waiting = [&](const Text& reason) { print_error(context, reason); },
      .on_broken = [&](const Report& report) { print_report(context, report, not_published()); },
      .on_trouble = [&](const Text& trouble) { print_error(context, trouble); }};
  const Interruption interruption;
  feed.request.path = folder;
  feed.request.stop = interruption.token();
  run_folder_feed(feed);
  return kSuccess;
}

}  // namespace

Command pack_command() {
  const auto values = std::make_shared<FolderValues>();
  Command command{
      .name = "pack",
      .summary = {"Pack a chart folder, without autosaves and unused files.",
                  "打包谱面文件夹，不含自动保存和未使用的文件。"},
      .details = {"The same files give the same bytes. With errors, nothing is written.",
                  "相同的文件总是得到完全相同的谱面包。有错误时不写入任何文件。"},
      .arguments = {{.value = "DIR",
                     .help = {"An RPE chart folder.", "RPE 的谱面文件夹。"},
                     .target = &values->folder,
                     .is_required = true,
                     .is_path = true},
                    {.flags = {"-o", "--output"},
                     .value = "FILE",
                     .help = {"Where to write it; by default the folder's name, with .pez.",
                              "要写入的文件；默认为文件夹名加 .pez。"},
                     .target = &values->output,
                     .is_path = true}},
      .run = run_with(values, pack)};
  values->arguments.add_to(command);
  return command;
}

Command watch_command() {
  const auto values = std::make_shared<FolderValues>();
  Command command{
      .name = "watch",
      .summary = {"Pack and upload each save, until interrupted.",
                  "每次保存后自动打包并上传，直到被中断。"},
      .details = {"For a server elsewhere; on its own machine, use chartd --watch.",
                  "用于服务器在另一台电脑上的情况；在同一台电脑上请用 chartd --watch。"},
      .arguments = {{.value = "DIR",
                     .help = {"An RPE chart folder, or RPE's Resources folder.",
                              "RPE 的谱面文件夹或 Resources 文件夹。"},
                     .target = &values->folder,
                     .is_required = true,
                     .is_path = true}},
      .run = run_with(values, watch)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
