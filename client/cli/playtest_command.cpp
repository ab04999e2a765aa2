#include <fmt/core.h>

#include <iostream>

#include "client/cli/chart_ids.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/find_server.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/terminal.hpp"
#include "client/lib/requests.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::cli {
namespace {

struct PlaytestValues {
  std::string id = "current";
  std::string output;
};

std::string cell_text(const Json& value) {
  if (value.is_number()) return fmt::format("{:g}", value.get<double>());
  return value.is_string() ? value.get<std::string>() : "-";
}

/// A table of the entries, or nothing if there is none. A column's English heading is its key.
std::string section(const Context& context, const Text& title, const Json& entries,
                    const std::vector<FixedText>& columns) {
  if (entries.empty()) return {};
  std::vector<Row> rows{heading_row(columns, context.language)};
  for (const Json& entry : entries) {
    Row& row = rows.emplace_back();
    for (const FixedText& column : columns)
      row.push_back(cell_text(entry.at(std::string(column.english))));
  }
  return context.translated(title) + "\n" + format_table(rows) + "\n";
}

std::string playtest_tables(const Context& context, const Json& summary) {
  return section(context, {"Players", "玩家"}, summary.at("players"),
                 {{"player", "玩家"},
                  {"runs", "游玩次数"},
                  {"perfect", "Perfect"},
                  {"good", "Good"},
                  {"bad", "Bad"},
                  {"miss", "Miss"},
                  {"median_error_ms", "误差中位数（ms）"}}) +
         section(context, {"Hardest notes (position is music time, in seconds)", "最难的音符"},
                 summary.at("hardest"),
                 {{"line", "判定线"},
                  {"beat", "拍"},
                  {"type", "类型"},
                  {"position", "音乐时间（秒）"},
                  {"misses", "漏键次数"},
                  {"attempts", "尝试次数"}}) +
         section(context, {"Marks (position is music time, in seconds)", "标记"},
                 summary.at("marks"),
                 {{"beat", "拍"},
                  {"position", "音乐时间（秒）"},
                  {"player", "玩家"},
                  {"comment", "备注"}});
}

Text offset_advice(const Json& suggested) {
  if (suggested.is_null()) {
    return {"No offset is suggested: that takes two players, and all leaning one way.",
            "暂无偏移建议：需要至少两名玩家，且都偏早或都偏晚。"};
  }
  const double change = suggested.at("change_ms");
  return say("All players hit {}. Change the offset by {:+} ms, to {} ms.",
             "所有玩家都{}。建议把偏移调整 {:+} ms，改为 {} ms。",
             change > 0 ? FixedText{"late", "偏晚"} : FixedText{"early", "偏早"}, change,
             suggested.at("offset_ms").get<double>());
}

void print_summary(const Context& context, const Json& summary) {
  const std::string tables = playtest_tables(context, summary);
  std::cout << tables;
  print_line(context, tables.empty()
                          ? Text{"Nobody has played this revision yet.", "还没有人玩过这个版本。"}
                          : offset_advice(summary.at("suggested_offset")));
}

/// An export may have hundreds of megabytes, so it goes straight to the disk.
void save_export(const client::Endpoint& endpoint, const std::string& route,
                 const std::filesystem::path& path) {
  os::replace_file(path, [&](os::File& file) {
    const HttpReply reply = client::call(
        endpoint, route, {}, {.sink = [&file](std::string_view bytes) { file.append(bytes); }});
    if (reply.status != client::kHttpOk) throw client::error_in(endpoint, reply.status, reply.body);
  });
}

int playtest(const Context& context, const PlaytestValues& values) {
  const client::Endpoint endpoint = find_server(context);
  const client::Client client(endpoint);
  const std::string route = "/api/v1/charts/" + full_id(client, values.id) + "/playtest";
  if (!values.output.empty()) {
    const std::string extension =
        lower_case(os::to_utf8(os::path_from_utf8(values.output).extension()));
    if (extension != ".csv" && extension != ".json") {
      throw UserError({"--output must end in .csv or .json", "--output 必须以 .csv 或 .json 结尾"});
    }
    save_export(endpoint, route + extension, output_path(values.output));
  }
  const std::string reply = client.request("GET", route);
  if (context.wants_json()) {
    print_json(reply);
  } else {
    print_summary(context, Json::parse(reply));
  }
  return kSuccess;
}

}  // namespace

Command playtest_command() {
  const auto values = std::make_shared<PlaytestValues>();
  return {.name = "playtest",
          .summary = {"Show where players missed, and export their records.",
                      "显示玩家在哪里漏键，并导出试玩记录。"},
          .examples = {"chartctl playtest -o records.csv"},
          .arguments = {id_argument(&values->id),
                        {.flags = {"-o", "--output"},
                         .value = "FILE",
                         .help = {"Also write every record to this .csv or .json file.",
                                  "同时把所有记录写入这个 .csv 或 .json 文件。"},
                         .target = &values->output,
                         .is_path = true}},
          .run = run_with(values, playtest)};
}

}  // namespace chartd::cli
