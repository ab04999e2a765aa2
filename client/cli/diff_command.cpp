#include <fmt/format.h>

#include <filesystem>
#include <iostream>

#include "client/cli/chart_ids.hpp"
#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/find_server.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/user_error.hpp"
#include "common/chart/tempo_map.hpp"
#include "common/derive/diff/revision_diff.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::cli {
namespace {

struct DiffValues {
  std::string before;
  std::string after;
  std::string match = "content";
  CheckArguments arguments;
};

/// A file or folder of that name comes first.
bool names_stored_chart(const std::string& given) {
  const bool is_hex = given.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
  return (is_hex || given == "current" || is_revision_name(given)) &&
         !std::filesystem::exists(os::path_from_utf8(given));
}

Inspection revision_of(const Context& context, const CheckSetup& setup, const std::string& given) {
  std::optional<os::TempPath> download;
  std::string path = given;
  if (names_stored_chart(given)) {
    const client::Client client(find_server(context));
    download.emplace(std::filesystem::temp_directory_path());
    client.download(full_id_or_revision(client, given), download->path());
    path = os::to_utf8(download->path());
  }
  Inspection revision = inspect_for_diff(setup.start(path).get());
  if (!revision.chart) {
    throw UserError(say("{} has no chart that can be read: {}", "{} 中没有可读取的谱面：{}", given,
                        first_error_of(make_report(revision))));
  }
  return revision;
}

std::string value_text(const Json& value) {
  if (value.is_number()) return fmt::format("{:.7g}", value.get<double>());
  return value.is_string() ? value.get<std::string>() : dump(value);
}

std::string joined(const Context& context, const std::vector<std::string>& parts) {
  return fmt::to_string(fmt::join(parts, context.translated({", ", "，"})));
}

std::string place_text(const Context& context, std::optional<std::size_t> line,
                       std::optional<std::size_t> layer, const std::string& beat) {
  std::vector<std::string> parts;
  if (line) parts.push_back(context.translated(say("line {}", "{} 号线", *line)));
  if (layer) parts.push_back(context.translated(say("layer {}", "第 {} 层", *layer)));
  if (!beat.empty()) parts.push_back(context.translated(say("beat {}", "第 {} 拍", beat)));
  return joined(context, parts);
}

/// The values that changed, or the main ones of what was added or removed, under RPE's keys.
std::vector<std::string> details_of(const ChartChange& change) {
  std::vector<std::string> parts;
  if (change.change() == ChangeKind::changed) {
    for (const auto& [key, value] : change.before.items()) {
      parts.push_back(
          fmt::format("{} {} → {}", key, value_text(value), value_text(change.after.at(key))));
    }
    return parts;
  }
  const Json& item = change.change() == ChangeKind::added ? change.after : change.before;
  for (const char* key : {"Name", "type", "positionX", "start", "end", "bpm", "notes", "events"}) {
    if (item.contains(key)) parts.push_back(fmt::format("{} {}", key, value_text(item.at(key))));
  }
  return parts;
}

std::string sign_of(ChangeKind change) {
  if (change == ChangeKind::changed) return "~";
  return change == ChangeKind::added ? "+" : "-";
}

/// An event list keeps RPE's name for it.
Text kind_name(const ChartChange& change) {
  if (change.kind == "note") return {"note", "音符"};
  if (change.kind == "line") return {"line", "判定线"};
  if (change.kind == "info") return {"info", "信息"};
  if (change.kind == "offset") return {"offset", "偏移"};
  return {std::string(change.kind), std::string(change.kind)};
}

std::string lines_text(std::size_t first, std::size_t count) {
  return count == 1 ? std::to_string(first) : fmt::format("{}–{}", first, first + count - 1);
}

/// Lines that only have other numbers are no changes, so they share one sentence.
void print_moved_lines(const Context& context, const RevisionDiff& diff) {
  std::vector<std::string> moves;
  for (const MovedLines& run : moved_lines(diff)) {
    moves.push_back(lines_text(run.from, run.count) + " → " + lines_text(run.to, run.count));
  }
  if (moves.empty()) return;
  print_line(context,
             say("Lines with new numbers: {}.", "编号改变的判定线：{}。", joined(context, moves)));
}

std::string change_table(const Context& context, const RevisionDiff& diff) {
  std::vector<Row> rows;
  for (const ChartChange& change : diff.chart.changes) {
    const std::string beat = change.beat ? format_beat(*change.beat) : "";
    rows.push_back({sign_of(change.change()), context.translated(kind_name(change)),
                    place_text(context, change.line, change.layer, beat),
                    joined(context, details_of(change))});
  }
  for (const FileChange& file : diff.files) {
    rows.push_back({sign_of(file.change), context.translated({"file", "文件"}), file.name});
  }
  if (diff.chart.omitted() == 0) return format_table(rows);
  return format_table(rows) +
         context.translated(say("… and {} more\n", "另有 {} 处未列出\n", diff.chart.omitted()));
}

std::string finding_table(const Context& context, const RevisionDiff& diff) {
  std::vector<Row> rows;
  const auto add = [&](const Text& state, const std::vector<ReportedFinding>& findings) {
    for (const ReportedFinding& finding : findings) {
      rows.push_back({context.translated(state), finding.rule,
                      place_text(context, finding.line, finding.layer, finding.beat),
                      context.translated(finding.message)});
    }
  };
  add({"new", "新出现"}, diff.new_findings);
  add({"gone", "已消失"}, diff.gone_findings);
  return format_table(rows);
}

int print_diff(const Context& context, const DiffValues& values) {
  const CheckSetup setup = values.arguments.setup(context);
  const Inspection before = revision_of(context, setup, values.before);
  const RevisionDiff diff =
      diff_revisions(before, revision_of(context, setup, values.after),
                     values.match == "index" ? LinePairing::index : LinePairing::content);
  if (context.wants_json()) {
    print_json(revision_diff_json(diff, context.language));
    return kSuccess;
  }
  for (const std::string& table : {change_table(context, diff), finding_table(context, diff)}) {
    if (!table.empty()) std::cout << table << '\n';
  }
  print_moved_lines(context, diff);
  print_line(context, say("{} added, {} removed, {} changed. Findings: {} new, {} gone.",
                          "新增 {} 处，删除 {} 处，修改 {} 处。问题：新出现 {} 个，已消失 {} 个。",
                          diff.chart.added, diff.chart.removed, diff.chart.changed,
                          diff.new_findings.size(), diff.gone_findings.size()));
  return kSuccess;
}

}  // namespace

Command diff_command() {
  const auto values = std::make_shared<DiffValues>();
  Command command{
      .name = "diff",
      .summary = {"Show the notes, events and findings that differ between two revisions.",
                  "显示两个版本之间音符、事件和问题的差异。"},
      .details =
          {"Each is a package, a folder, a chart file, the id of a stored chart, or the number of "
           "a revision of the current chart.",
           "每个版本可以是谱面包、文件夹、谱面文件、谱面库中谱面的 id，或当前谱面的版本号。"},
      .examples = {"chartctl diff 3 5", "chartctl diff 9f2c current"},
      .arguments =
          {{.value = "A",
            .help = {"The earlier one.", "较早的版本。"},
            .target = &values->before,
            .is_required = true,
            .is_path = true},
           {.value = "B",
            .help = {"The later one.", "较新的版本。"},
            .target = &values->after,
            .is_required = true,
            .is_path = true},
           {.flags = {"--match"},
            .value = "HOW",
            .help = {"Pair lines by their content, which is the default, or by their index.",
                     "按内容（content，默认）或按编号（index）对应判定线。"},
            .target = &values->match,
            .choices = {"content", "index"}}},
      .run = run_with(values, print_diff)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
