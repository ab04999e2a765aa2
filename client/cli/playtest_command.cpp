#include <fmt/core.h>

#include <iostream>

#include "client/cli/chart_ids.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/system/files.hpp"

namespace chartd::cli {
namespace {

struct PlaytestValues {
  std::string id = "current";
  std::string output;
};

/// A table of these keys of each entry, or nothing if there is no entry.
std::string section(const std::string& title, const Json& entries,
                    const std::vector<std::string>& keys) {
  if (entries.empty()) return {};
  std::vector<std::vector<std::string>> rows{keys};
  for (const Json& entry : entries) {
    auto& row = rows.emplace_back();
    for (const std::string& key : keys) {
      const Json& value = entry.at(key);
      row.push_back(value.is_number()   ? fmt::format("{:g}", value.get<double>())
                    : value.is_string() ? value.get<std::string>()
                                        : "-");
    }
  }
  return title + "\n" + format_table(rows) + "\n";
}

std::string summary_text(const Json& summary) {
  const std::string text =
      section("Players", summary.at("players"),
              {"player", "runs", "perfect", "good", "bad", "miss", "median_error_ms"}) +
      section("Hardest notes", summary.at("hardest"),
              {"line", "beat", "type", "position", "misses", "attempts"}) +
      section("Marks", summary.at("marks"), {"beat", "position", "player", "comment"});
  if (text.empty()) return "Nobody has played this revision yet.\n";
  const Json& offset = summary.at("suggested_offset");
  if (offset.is_null())
    return text + "No offset is suggested: that takes two players, and all leaning one way.\n";
  const double change = offset.at("change_ms");
  return text + fmt::format("All players hit {}. Change the offset by {:+} ms, to {} ms.\n",
                            change > 0 ? "late" : "early", change,
                            offset.at("offset_ms").get<double>());
}

int playtest(const Context& context, const PlaytestValues& values) {
  const client::Client client(context.server);
  const std::string path = "/api/v1/charts/" + full_id(client, values.id) + "/playtest";
  if (!values.output.empty()) {
    const std::string extension =
        lower_case(std::filesystem::path(values.output).extension().string());
    if (extension != ".csv" && extension != ".json")
      throw std::runtime_error("--output must end in .csv or .json");
    replace_file(output_path(values.output), client.request("GET", path + extension));
  }
  const std::string summary = client.request("GET", path);
  if (context.wants_json()) {
    print_json(summary);
  } else {
    std::cout << summary_text(Json::parse(summary));
  }
  return kSuccess;
}

}  // namespace

Command playtest_command() {
  const auto values = std::make_shared<PlaytestValues>();
  return {"playtest",
          "Show where players missed, and export their records.",
          "Example: chartctl playtest -o records.csv",
          {{"ID", std::string(kIdHelp) + " By default current.", &values->id},
           {"-o,--output FILE", "Also write every record to this .csv or .json file.",
            &values->output}},
          run_with(values, playtest)};
}

}  // namespace chartd::cli
