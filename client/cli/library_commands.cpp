#include <iostream>

#include "client/cli/chart_ids.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/find_server.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/report_output.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/os/path.hpp"

namespace chartd::cli {
namespace {

using client::Client;

client::Progress shown_on(ProgressBar& bar) {
  return [&bar](std::uint64_t done, std::uint64_t total) { bar.update(done, total); };
}

struct PushValues {
  std::string file;
  std::string series;
  std::string target;
  std::vector<std::string> ignore;
  bool strict = false;
};

int push(const Context& context, const PushValues& values) {
  client::Query query;
  if (!values.series.empty()) query.emplace_back("series", values.series);
  if (!values.target.empty()) query.emplace_back("target", values.target);
  if (values.strict) query.emplace_back("strict", "1");
  for (const std::string& rules : values.ignore) query.emplace_back("ignore", rules);

  const Client client(find_server(context));
  ProgressBar bar(context.translated({"Uploading", "正在上传"}), ProgressBar::Unit::bytes);
  const client::UploadResult upload =
      client.upload(os::path_from_utf8(values.file), query, shown_on(bar));
  bar.clear();
  print_upload(
      context, upload,
      upload.ok ? say("The current chart is now {}.", "当前谱面已切换为 {}。", short_id(upload.id))
                : Text{"Refused: the current chart stays.", "已拒绝：当前谱面保持不变。"});
  return upload.ok ? kSuccess : kFoundErrors;
}

struct PullValues {
  std::string id = "current";
  std::string output;
};

int pull(const Context& context, const PullValues& values) {
  const Client client(find_server(context));
  ProgressBar bar(context.translated({"Downloading", "正在下载"}), ProgressBar::Unit::bytes);
  const std::string id =
      client.download(full_id(client, values.id), output_path(values.output), shown_on(bar));
  bar.clear();
  print_result(context, say("Wrote {} to {}", "已将 {} 写入 {}", short_id(id), values.output),
               {{"id", id}, {"file", values.output}});
  return kSuccess;
}

std::string chart_table(const client::ChartList& library, Language language) {
  std::vector<Row> rows{heading_row({{"", ""},
                                     {"ID", "ID"},
                                     {"NAME", "曲名"},
                                     {"LEVEL", "难度"},
                                     {"CHARTER", "谱师"},
                                     {"REVISION", "版本"},
                                     {"SIZE", "大小"},
                                     {"UPLOADED", "上传时间"}},
                                    language)};
  for (const client::ChartEntry& chart : library.charts) {
    rows.push_back({chart.id == library.current ? "*" : "", short_id(chart.id), chart.name,
                    chart.level, chart.charter, std::to_string(chart.revision),
                    format_bytes(chart.size), chart.uploaded_at});
  }
  return format_table(rows);
}

int list_charts(const Context& context) {
  const client::ChartList library = Client(find_server(context)).charts();
  if (context.wants_json()) {
    for (const client::ChartEntry& chart : library.charts) {
      Json servers_entry = Json::parse(chart.json);
      servers_entry["current"] = chart.id == library.current;
      print_json(dump(servers_entry));
    }
  } else if (library.charts.empty()) {
    print_line(context, {"The library is empty. Add a chart: chartctl push test.pez",
                         "谱面库是空的。添加谱面：chartctl push test.pez"});
  } else {
    std::cout << chart_table(library, context.language);
  }
  return kSuccess;
}

int remove_chart(const Context& context, const std::string& given) {
  const Client client(find_server(context));
  const std::string id = full_id(client, given);
  client.remove(id);
  print_result(context, say("Removed {}", "已删除 {}", short_id(id)), {{"removed", id}});
  return kSuccess;
}

int use_chart(const Context& context, const std::string& given) {
  const Client client(find_server(context));
  const std::string id = full_id(client, given);
  client.make_current(id);
  print_result(context, say("The current chart is now {}", "当前谱面已切换为 {}", short_id(id)),
               {{"current", id}});
  return kSuccess;
}

struct PinValues {
  std::string id;
  bool off = false;
};

int pin_chart(const Context& context, const PinValues& values) {
  const Client client(find_server(context));
  const std::string id = full_id(client, values.id);
  client.request("PATCH", "/api/v1/charts/" + id, {}, dump({{"pinned", !values.off}}));
  print_result(context,
               values.off ? say("Unpinned {}", "已取消固定 {}", short_id(id))
                          : say("Pinned {}", "已固定 {}", short_id(id)),
               {{"id", id}, {"pinned", !values.off}});
  return kSuccess;
}

}  // namespace

Command push_command() {
  const auto values = std::make_shared<PushValues>();
  return {
      .name = "push",
      .summary = {"Upload a package, and make it the current chart.",
                  "上传谱面包，并设为当前谱面。"},
      .details = {"A package with errors is refused, and the exit status is 1.",
                  "有错误的谱面包会被拒绝，退出码为 1。"},
      .arguments = {{.value = "FILE",
                     .help = {"A .pez or .zip package.", ".pez 或 .zip 谱面包。"},
                     .target = &values->file,
                     .is_required = true,
                     .is_path = true},
                    {.flags = {"--series"},
                     .value = "NAME",
                     .help = {"The chart that this is a revision of; by default the package says.",
                              "它是哪张谱面的新版本；默认由谱面包的信息决定。"},
                     .target = &values->series},
                    {.flags = {"--strict"},
                     .help = {"Refuse it for warnings too.", "有警告也拒绝。"},
                     .target = &values->strict},
                    {.flags = {"--target"},
                     .value = "PLAYER",
                     .help = {"Refuse it for what breaks this player.",
                              "有会让该播放器出错的问题时拒绝。"},
                     .target = &values->target,
                     .choices = {"phira"}},
                    {.flags = {"--ignore"},
                     .value = "RULE,RULE",
                     .help = {"Rules to leave out.", "要忽略的规则。"},
                     .target = &values->ignore}},
      .run = run_with(values, push)};
}

Command pull_command() {
  const auto values = std::make_shared<PullValues>();
  return {.name = "pull",
          .summary = {"Download a package, byte for byte.", "原样下载谱面包。"},
          .examples = {"chartctl pull -o test.pez"},
          .arguments = {id_argument(&values->id), output_argument(&values->output)},
          .run = run_with(values, pull)};
}

Command list_command() {
  return {.name = "list",
          .summary = {"List the stored charts, newest first.", "列出谱面库中的谱面，最新的在前。"},
          .details = {"A star marks the current one.", "星号表示当前谱面。"},
          .run = list_charts};
}

Command remove_command() {
  const auto id = std::make_shared<std::string>();
  return {.name = "remove",
          .summary = {"Remove a stored chart, with its playtest records.",
                      "从谱面库删除谱面及其试玩记录。"},
          .arguments = {id_argument(id.get())},
          .run = run_with(id, remove_chart)};
}

Command use_command() {
  const auto id = std::make_shared<std::string>();
  return {.name = "use",
          .summary = {"Make a stored chart current, such as an earlier revision.",
                      "把谱面库中的某张谱面（例如较早的版本）设为当前谱面。"},
          .arguments = {id_argument(id.get())},
          .run = run_with(id, use_chart)};
}

Command pin_command() {
  const auto values = std::make_shared<PinValues>();
  return {.name = "pin",
          .summary = {"Keep a watched or followed revision from being pruned.",
                      "固定监视或跟随得到的版本，使它不被自动清理。"},
          .arguments = {id_argument(&values->id),
                        {.flags = {"--off"},
                         .help = {"Unpin it.", "取消固定。"},
                         .target = &values->off}},
          .run = run_with(values, pin_chart)};
}

}  // namespace chartd::cli
