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

std::string place_of(std::optional<std::size_t> line, std::optional<std::size_t> layer,
                     const std::string& beat) {
  std::vector<std::string> parts;
  if (line) parts.push_back(fmt::format("line {}", *line));
  if (layer) parts.push_back(fmt::format("layer {}", *layer));
  if (!beat.empty()) parts.push_back("beat " + beat);
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string details_of(const ChartChange& change) {
  const Json& before = change.before;
  const Json& after = change.after;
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

std::string sign_of(ChangeKind kind) {
  if (kind == ChangeKind::changed) return "~";
  return kind == ChangeKind::added ? "+" : "-";
}

std::string diff_text(const RevisionDiff& diff, Language language) {
  const ChartDiff& chart = diff.chart;
  Rows changes;
  for (const ChartChange& change : chart.changes) {
    const std::string beat = change.beat ? format_beat(*change.beat) : "";
    changes.push_back({sign_of(change.change()), std::string(change.kind),
                       place_of(change.line, change.layer, beat), details_of(change)});
  }
  for (const FileChange& file : diff.files) {
    changes.push_back({sign_of(file.change), "file", file.name});
  }
  Rows findings;
  const auto list = [&](const std::string& state, const std::vector<ReportedFinding>& listed) {
    for (const ReportedFinding& finding : listed) {
      findings.push_back({state, finding.rule, place_of(finding.line, finding.layer, finding.beat),
                          finding.message.in(language)});
    }
  };
  list("new", diff.new_findings);
  list("gone", diff.gone_findings);
  std::string text = format_table(changes);
  if (chart.omitted() > 0) text += fmt::format("… and {} more\n", chart.omitted());
  if (!findings.empty()) text += "\n" + format_table(findings);
  return text + fmt::format("{}{} added, {} removed, {} changed. Findings: {} new, {} gone.\n",
                            text.empty() ? "" : "\n", chart.added, chart.removed, chart.changed,
                            diff.new_findings.size(), diff.gone_findings.size());
}

int diff(const Context& context, const DiffValues& values) {
  const CheckSetup setup = values.arguments.setup();
  const Inspection before = revision_of(context, setup, values.before);
  const RevisionDiff difference = diff_revisions(before, revision_of(context, setup, values.after));
  if (context.wants_json()) {
    print_json(revision_diff_json(difference, context.language));
  } else {
    std::cout << diff_text(difference, context.language);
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
