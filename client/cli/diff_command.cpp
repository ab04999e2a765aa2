#include <fmt/format.h>

#include <iostream>

#include "client/cli/chart_ids.hpp"
#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/derive/diff/revision_diff.hpp"
#include "common/system/files.hpp"

namespace chartd::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

struct DiffValues {
  std::string before;
  std::string after;
  CheckArguments arguments;
};

/// A path if there is one, else a stored chart.
Inspection revision_of(const Context& context, const CheckSetup& setup, const std::string& given) {
  const bool is_id =
      given == "current" || given.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
  std::optional<TempFile> download;
  if (is_id && !std::filesystem::exists(given)) {
    const client::Client client(context.server);
    client.download(full_id(client, given),
                    download.emplace(std::filesystem::temp_directory_path()).path());
  }
  Inspection revision =
      inspect_for_diff(setup.start(download ? download->path().string() : given).get());
  if (!revision.chart) {
    throw std::runtime_error(quote(given) +
                             " has no chart that can be read. chartctl check says why");
  }
  return revision;
}

std::string plain(const Json& value) {
  if (value.is_number()) return fmt::format("{:.7g}", value.get<double>());
  return value.is_string() ? value.get<std::string>() : dump(value);
}

std::string place_of(const Json& entry) {
  std::vector<std::string> parts;
  for (const char* key : {"line", "layer", "beat"}) {
    if (!entry.value(key, Json()).is_null())
      parts.push_back(fmt::format("{} {}", key, plain(entry.at(key))));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string details_of(const Json& change) {
  const Json& before = change.at("before");
  const Json& after = change.at("after");
  std::vector<std::string> parts;
  if (!before.is_null() && !after.is_null()) {
    for (const auto& [key, value] : before.items()) {
      parts.push_back(fmt::format("{} {} → {}", key, plain(value), plain(after.at(key))));
    }
  } else {
    const Json& item = before.is_null() ? after : before;
    for (const char* key : {"Name", "type", "positionX", "start", "end", "bpm"}) {
      if (item.contains(key)) parts.push_back(fmt::format("{} {}", key, plain(item.at(key))));
    }
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string sign_of(const Json& entry) {
  return entry.at("change") == "added" ? "+" : entry.at("change") == "removed" ? "-" : "~";
}

std::string diff_text(const Json& diff) {
  Rows changes;
  for (const Json& change : diff.at("changes")) {
    changes.push_back({sign_of(change), change.at("kind"), place_of(change), details_of(change)});
  }
  for (const Json& file : diff.at("files"))
    changes.push_back({sign_of(file), "file", file.at("name")});
  Rows findings;
  for (const char* state : {"new", "gone"}) {
    for (const Json& finding : diff.at("findings").at(state)) {
      findings.push_back({state, finding.at("rule"), place_of(finding), finding.at("message")});
    }
  }
  std::string text = format_table(changes);
  if (diff.at("omitted") > 0) text += fmt::format("… and {} more\n", plain(diff.at("omitted")));
  if (!findings.empty()) text += "\n" + format_table(findings);
  const Json& counts = diff.at("counts");
  return text + fmt::format("{}{} added, {} removed, {} changed. Findings: {} new, {} gone.\n",
                            text.empty() ? "" : "\n", plain(counts.at("added")),
                            plain(counts.at("removed")), plain(counts.at("changed")),
                            diff.at("findings").at("new").size(),
                            diff.at("findings").at("gone").size());
}

int diff(const Context& context, const DiffValues& values) {
  const CheckSetup setup = values.arguments.setup();
  const Inspection before = revision_of(context, setup, values.before);
  const std::string json =
      revision_diff_json(before, revision_of(context, setup, values.after), context.language);
  if (context.wants_json()) {
    print_json(json);
  } else {
    std::cout << diff_text(Json::parse(json));
  }
  return kSuccess;
}

}  // namespace

Command diff_command() {
  const auto values = std::make_shared<DiffValues>();
  Command command{"diff",
                  "Show the notes, events and findings that differ between two revisions.",
                  "Each is a package, a folder, a chart file, or the id of a stored chart.\n\n"
                  "Example: chartctl diff 9f2c current",
                  {{"A", "The earlier one.", &values->before, true},
                   {"B", "The later one.", &values->after, true}},
                  run_with(values, diff)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
