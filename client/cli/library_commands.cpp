#include <fmt/format.h>

#include <iostream>

#include "client/cli/chart_ids.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/report_output.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"

namespace chartd::cli {
namespace {

using client::Client;

struct PushValues {
  std::string file;
  std::string series;
  std::string target;
  std::vector<std::string> ignore;
  bool strict = false;
};

int push(const Context& context, const PushValues& values) {
  client::Query query{{"lang", language_tag(context)}};
  if (!values.series.empty()) query.emplace_back("series", values.series);
  if (!values.target.empty()) query.emplace_back("target", values.target);
  if (values.strict) query.emplace_back("strict", "1");
  for (const std::string& rules : values.ignore) query.emplace_back("ignore", rules);

  ProgressBar bar("Uploading", ProgressBar::Unit::bytes);
  const client::UploadResult result =
      Client(context.server).upload(values.file, query, [&bar](auto done, auto total) {
        bar.update(done, total);
      });
  bar.clear();
  print_report(context, result.report,
               result.ok ? fmt::format("The current chart is now {}.", short_id(result.id))
                         : "Refused: the current chart stays.");
  return result.ok ? kSuccess : kFoundErrors;
}

/// Prints what happened to a chart: as a sentence, or as JSON.
int announce(const Context& context, const std::string& sentence, const Json& json) {
  if (context.wants_json()) {
    print_json(dump(json));
  } else {
    std::cout << printable(sentence) << '\n';
  }
  return kSuccess;
}

struct PullValues {
  std::string id = "current";
  std::string output;
};

int pull(const Context& context, const PullValues& values) {
  const Client client(context.server);
  ProgressBar bar("Downloading", ProgressBar::Unit::bytes);
  const std::string id =
      client.download(full_id(client, values.id), output_path(values.output),
                      [&bar](auto done, auto total) { bar.update(done, total); });
  bar.clear();
  return announce(context, fmt::format("Wrote {} to {}", short_id(id), values.output),
                  {{"id", id}, {"file", values.output}});
}

int list(const Context& context) {
  const client::ChartList library = Client(context.server).charts();
  std::vector<std::vector<std::string>> rows{
      {"", "ID", "NAME", "LEVEL", "CHARTER", "REVISION", "SIZE", "UPLOADED"}};
  for (const client::ChartEntry& chart : library.charts) {
    const bool is_current = chart.id == library.current;
    if (context.wants_json()) {
      Json json = Json::parse(chart.json);
      json["current"] = is_current;
      print_json(dump(json));
    }
    rows.push_back({is_current ? "*" : "", short_id(chart.id), chart.name, chart.level,
                    chart.charter, std::to_string(chart.revision), format_bytes(chart.size),
                    chart.uploaded_at});
  }
  if (context.wants_json()) return kSuccess;
  std::cout << (rows.size() > 1 ? format_table(rows)
                                : "The library is empty. Add a chart: chartctl push test.pez\n");
  return kSuccess;
}

int remove(const Context& context, const std::string& given) {
  const Client client(context.server);
  const std::string id = full_id(client, given);
  client.remove(id);
  return announce(context, "Removed " + short_id(id), {{"removed", id}});
}

int use(const Context& context, const std::string& given) {
  const Client client(context.server);
  const std::string id = full_id(client, given);
  client.make_current(id);
  return announce(context, "The current chart is now " + short_id(id), {{"current", id}});
}

struct PinValues {
  std::string id;
  bool off = false;
};

int pin(const Context& context, const PinValues& values) {
  const Client client(context.server);
  const std::string id = full_id(client, values.id);
  client.request("PATCH", "/api/v1/charts/" + id, {}, dump({{"pinned", !values.off}}));
  return announce(context, (values.off ? "Unpinned " : "Pinned ") + short_id(id),
                  {{"id", id}, {"pinned", !values.off}});
}

Command id_command(std::string name, std::string summary,
                   int (*run)(const Context&, const std::string&)) {
  const auto id = std::make_shared<std::string>();
  return {std::move(name),
          std::move(summary),
          "",
          {{"ID", kIdHelp, id.get(), true}},
          run_with(id, run)};
}

}  // namespace

Command push_command() {
  const auto values = std::make_shared<PushValues>();
  return {"push",
          "Upload a package, and make it the current chart.",
          "A package with errors is refused, and the exit status is 1.",
          {{"FILE", "A .pez or .zip package.", &values->file, true},
           {"--series NAME", "The chart that this is a revision of; by default the package says.",
            &values->series},
           {"--strict", "Refuse it for warnings too.", &values->strict},
           {"--target PLAYER",
            "Refuse it for what breaks this player.",
            &values->target,
            false,
            {"phira"}},
           {"--ignore RULE,RULE", "Rules to leave out.", &values->ignore}},
          run_with(values, push)};
}

Command pull_command() {
  const auto values = std::make_shared<PullValues>();
  return {"pull",
          "Download a package, byte for byte.",
          "Example: chartctl pull -o test.pez",
          {{"ID", std::string(kIdHelp) + " By default current.", &values->id},
           {"-o,--output FILE", "Where to write it.", &values->output, true}},
          run_with(values, pull)};
}

Command list_command() {
  return {
      "list", "List the stored charts, newest first.", "A star marks the current one.", {}, list};
}

Command remove_command() {
  return id_command("remove", "Remove a stored chart, with its playtest records.", remove);
}

Command use_command() {
  return id_command("use", "Make a stored chart current, such as an earlier revision.", use);
}

Command pin_command() {
  const auto values = std::make_shared<PinValues>();
  return {"pin",
          "Keep a watched or followed revision from being pruned.",
          "",
          {{"ID", kIdHelp, &values->id, true}, {"--off", "Unpin it.", &values->off}},
          run_with(values, pin)};
}

}  // namespace chartd::cli
