#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>

#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/report_output.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/chart/timing.hpp"
#include "common/derive/plot/floor_plot.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::cli {
namespace {

constexpr std::size_t kMostPlottedLines = 32;

struct FloorValues {
  std::string file;
  std::vector<std::string> at;
  std::optional<std::int64_t> line;
  std::string plot;
  CheckArguments arguments;
};

std::vector<double> times_of(const std::vector<std::string>& lists) {
  std::vector<double> times;
  for (const std::string& list : lists) {
    for (const std::string_view word : split(list, ',')) {
      const auto time = parse_decimal(word);
      if (!time || !in_float_range(*time)) {
        throw UserError(
            say("--at: {} is not a time in seconds", "--at：{} 不是以秒为单位的时间", quote(word)));
      }
      times.push_back(*time);
    }
  }
  return times;
}

std::vector<std::size_t> lines_of(const Chart& chart, std::optional<std::int64_t> line) {
  if (line && (*line < 0 || *line >= std::ssize(chart.lines))) {
    throw UserError(say("--line: there is no line {}; the chart has {}, from 0",
                        "--line：没有 {} 号线；谱面共有 {} 条判定线，从 0 起编号", *line,
                        chart.lines.size()));
  }
  if (line) return {static_cast<std::size_t>(*line)};
  std::vector<std::size_t> lines(chart.lines.size());
  std::iota(lines.begin(), lines.end(), std::size_t{0});
  return lines;
}

std::string floors_json(const Chart& chart, SpeedModelChoice model,
                        const std::vector<double>& times, const std::vector<std::size_t>& lines) {
  std::vector<std::string> entries;
  std::vector<double> floors(times.size());
  for (const std::size_t index : lines) {
    const SpeedModel own = resolve_model(model, chart, chart.lines[index]);
    const LineFloor floor(chart.lines[index], own);
    // Adding 0.0 turns -0 into 0.
    std::ranges::transform(times, floors.begin(),
                           [&](double time) { return floor.at(time) + 0.0; });
    entries.push_back(fmt::format(R"({{"index":{},"model":"{}","floor":[{}]}})", index,
                                  to_string(own), fmt::join(floors, ",")));
  }
  return fmt::format(R"({{"model":"{}","clock":"chart","times":[{}],"lines":[{}]}})",
                     to_string(resolve_model(model, chart)), fmt::join(times, ","),
                     fmt::join(entries, ","));
}

/// Of many lines, those with the most notes: the speed of a line without notes moves nothing.
std::vector<std::size_t> worth_plotting(const Chart& chart, std::vector<std::size_t> lines) {
  const auto notes = [&](std::size_t line) { return chart.lines[line].notes.size(); };
  const auto is_empty = [&](std::size_t line) { return notes(line) == 0; };
  if (!std::ranges::all_of(lines, is_empty)) std::erase_if(lines, is_empty);
  std::ranges::stable_sort(lines, std::greater(), notes);
  lines.resize(std::min(lines.size(), kMostPlottedLines));
  std::ranges::sort(lines);
  return lines;
}

void write_plot(const Context& context, const FloorValues& values, const Chart& chart,
                SpeedModelChoice model, const std::vector<std::size_t>& lines) {
  std::error_code absent;
  if (std::filesystem::equivalent(os::path_from_utf8(values.file), os::path_from_utf8(values.plot),
                                  absent)) {
    throw UserError({"--plot must not name the chart itself", "--plot 不能是谱面文件本身"});
  }
  const auto plotted = worth_plotting(chart, lines);
  os::replace_file(output_path(values.plot), floor_plot_svg(chart, model, plotted));
  std::cerr << context.translated(say("Wrote {0}, with {1} of {2} lines\n",
                                      "已写入 {0}，包含 {2} 条判定线中的 {1} 条\n",
                                      printable(values.plot), plotted.size(), chart.lines.size()));
}

/// Floors need no music. Any other error leaves the chart incomplete.
bool prevents_floors(const Findings& findings) {
  return std::ranges::any_of(findings.kept(), [](const Finding& finding) {
    return info_of(finding.rule).severity == Severity::error && finding.rule != Rule::music_missing;
  });
}

int print_floors(const Context& context, const FloorValues& values) {
  const std::vector<double> times = times_of(values.at);
  const TimedRequest timed = values.arguments.setup(context).start(values.file);
  const InspectRequest& request = timed.get();
  const bool wants_table = times.empty() && (values.plot.empty() || context.wants_json());
  const Inspection inspection = wants_table ? inspect(request) : load(request);
  if (!inspection.chart || prevents_floors(inspection.findings) ||
      (wants_table && !inspection.floors)) {
    return report_errors(context, inspection, values.file);
  }
  const Chart& chart = *inspection.chart;
  const auto lines = lines_of(chart, values.line);
  if (!values.plot.empty()) write_plot(context, values, chart, request.speed_model, lines);
  if (!times.empty()) std::cout << floors_json(chart, request.speed_model, times, lines) << '\n';
  if (wants_table) std::cout << floor_table_json(*inspection.floors, values.line);
  return kSuccess;
}

}  // namespace

Command floor_command() {
  const auto values = std::make_shared<FloorValues>();
  Command command{
      .name = "floor",
      .summary = {"Print a chart's floor positions as JSON, or plot them.",
                  "以 JSON 输出谱面的累计位移（floor），或将其绘制成图。"},
      .details = {"A floor is the integral of a line's speed; one unit is 120 px.\n"
                  "Without --at and --plot, the whole floor table is printed.",
                  "累计位移是判定线流速的积分，一个单位为 120 像素。\n"
                  "不给 --at 和 --plot 时，输出整张累计位移表。"},
      .examples = {"chartctl floor test.pez --at 0,1.5,60 --line 0",
                   "chartctl floor test.pez --plot floor.svg"},
      .arguments = {chart_argument("FILE", &values->file),
                    {.flags = {"--at"},
                     .value = "T,T",
                     .help = {"Print the exact floors at these seconds of chart time.",
                              "输出这些时刻（谱面时间，单位为秒）的精确累计位移。"},
                     .target = &values->at},
                    {.flags = {"--line"},
                     .value = "N",
                     .help = {"Only this line, counted from 0.", "只看这条判定线，从 0 起编号。"},
                     .target = &values->line},
                    {.flags = {"--plot"},
                     .value = "OUT.svg",
                     .help = say("Draw speed and floor over time, for up to {} lines with notes.",
                                 "绘制流速和累计位移随时间的变化，最多 {} 条有音符的判定线。",
                                 kMostPlottedLines),
                     .target = &values->plot,
                     .is_path = true}},
      .run = run_with(values, print_floors)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
