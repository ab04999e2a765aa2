#include <fmt/core.h>

#include "client/cli/chart_ids.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/find_server.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/playtest_text.hpp"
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
  bool is_series = false;
  std::optional<double> rate;
  std::string device;
};

client::Query query_of(const PlaytestValues& values) {
  client::Query query;
  if (values.is_series) query.emplace_back("scope", "series");
  if (values.rate) query.emplace_back("rate", fmt::format("{}", *values.rate));
  if (!values.device.empty()) query.emplace_back("device", values.device);
  return query;
}

/// An export may have hundreds of megabytes, so it goes straight to the disk.
void save_export(const client::Endpoint& endpoint, const std::string& route,
                 const client::Query& query, const std::filesystem::path& path) {
  os::replace_file(path, [&](os::File& file) {
    const HttpReply reply = client::call(
        endpoint, route, query, {.sink = [&file](std::string_view bytes) { file.append(bytes); }});
    if (reply.status != client::kHttpOk) throw client::error_in(endpoint, reply.status, reply.body);
  });
}

int playtest(const Context& context, const PlaytestValues& values) {
  const client::Endpoint endpoint = find_server(context);
  const client::Client client(endpoint);
  const std::string route =
      "/api/v1/charts/" + full_id_or_revision(client, values.id) + "/playtest";
  client::Query query = query_of(values);
  if (!values.output.empty()) {
    const std::string extension =
        lower_case(os::to_utf8(os::path_from_utf8(values.output).extension()));
    if (extension != ".csv" && extension != ".json") {
      throw UserError({"--output must end in .csv or .json", "--output 必须以 .csv 或 .json 结尾"});
    }
    save_export(endpoint, route + extension, query, output_path(values.output));
  }
  if (context.wants_json()) {
    print_json(client.request("GET", route, query));
    return kSuccess;
  }
  if (!values.is_series) query.emplace_back("scope", "revision");  // for the spots
  print_playtest(context, Json::parse(client.request("GET", route, query)));
  return kSuccess;
}

}  // namespace

Command playtest_command() {
  const auto values = std::make_shared<PlaytestValues>();
  return {.name = "playtest",
          .summary = {"Show where players missed, and export their records.",
                      "显示玩家在哪里漏键，并导出试玩记录。"},
          .examples = {"chartctl playtest --series --rate 1", "chartctl playtest -o records.csv"},
          .arguments = {id_argument(&values->id),
                        {.flags = {"--series"},
                         .help = {"Count all revisions, for the notes that have not changed.",
                                  "对未改动的音符，计入所有版本的成绩。"},
                         .target = &values->is_series},
                        {.flags = {"--rate"},
                         .value = "RATE",
                         .help = {"Count only what was played at this rate, such as 1.",
                                  "只计入以此倍速（如 1）游玩的成绩。"},
                         .target = &values->rate},
                        {.flags = {"--device"},
                         .value = "ID",
                         .help = {"Count only this device, as the table of players names it.",
                                  "只计入这台设备，id 见玩家表。"},
                         .target = &values->device},
                        {.flags = {"-o", "--output"},
                         .value = "FILE",
                         .help = {"Also write every record to this .csv or .json file.",
                                  "同时把所有记录写入这个 .csv 或 .json 文件。"},
                         .target = &values->output,
                         .is_path = true}},
          .run = run_with(values, playtest)};
}

}  // namespace chartd::cli
