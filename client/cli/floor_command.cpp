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
#include "common/chart/timing.hpp"
#include "common/derive/plot/floor_plot.hpp"
#include "common/system/files.hpp"

namespace chartd::cli {
namespace {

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
        throw std::runtime_error(fmt::format("--at: {} is not a time in seconds", quote(word)));
      }
      times.push_back(*time);
    }
  }
  return times;
}

std::vector<std::size_t> lines_of(const Chart& chart, std::optional<std::int64_t> line) {
  if (line && (*line < 0 || *line >= std::ssize(chart.lines))) {
    throw std::runtime_error(fmt::format("--line: there is no line {}; the chart has {}, from 0",
                                         *line, chart.lines.size()));
  }
  std::vector<std::size_t> lines(line ? 1 : chart.lines.size());
  std::iota(lines.begin(), lines.end(), line.value_or(0));
  return lines;
}

std::string floors_json(const Chart& chart, SpeedModelChoice model,
                        const std::vector<double>& times, const std::vector<std::size_t>& lines) {
  std::vector<std::string> entries;
  std::vector<double> floors(times.size());
  for (const std::size_t index : lines) {
    const SpeedModel own = resolve_model(model, chart, chart.lines[index]);
    const LineFloor floor(chart.lines[index], own);
    std::ranges::transform(times, floors.begin(),
                           [&](double time) { return floor.at(time) + 0.0; });
    entries.push_back(fmt::format(R"({{"index":{},"model":"{}","floor":[{}]}})", index,
                                  to_string(own), fmt::join(floors, ",")));
  }
  return fmt::format(R"({{"model":"{}","times":[{}],"lines":[{}]}})",
                     to_string(resolve_model(model, chart)), fmt::join(times, ","),
                     fmt::join(entries, ","));
}

/// Of many lines, those with the most notes: the speed of a line without notes moves nothing.
std::vector<std::size_t> worth_plotting(const Chart& chart, std::vector<std::size_t> lines) {
  constexpr std::size_t kMostLines = 32;
  const auto notes = [&](std::size_t line) { return chart.lines[line].notes.size(); };
  if (std::ranges::any_of(lines, notes)) std::erase_if(lines, std::not_fn(notes));
  std::ranges::stable_sort(lines, std::greater(), notes);
  lines.resize(std::min(lines.size(), kMostLines));
  std::ranges::sort(lines);
  return lines;
}

void write_plot(const FloorValues& values, const Chart& chart, SpeedModelChoice model,
                const std::vector<std::size_t>& lines) {
  std::error_code absent;
  if (std::filesystem::equivalent(values.file, values.plot, absent)) {
    throw std::runtime_error("--plot must not name the chart itself");
  }
  const auto plotted = worth_plotting(chart, lines);
  replace_file(output_path(values.plot), floor_plot_svg(chart, model, plotted));
  std::cerr << fmt::format("Wrote {}, with {} of {} lines\n", printable(values.plot),
                           plotted.size(), chart.lines.size());
}

int print_floors(const Context& context, const FloorValues& values) {
  const std::vector<double> times = times_of(values.at);
  const TimedRequest timed = values.arguments.setup().start(values.file);
  const InspectRequest& request = timed.get();
  const bool wants_table = times.empty() && (values.plot.empty() || context.wants_json());
  const Inspection inspection = wants_table ? inspect(request) : load(request);
  const Findings& findings = inspection.findings;
  // Floors need no music; any other error of reading leaves the chart incomplete.
  const bool is_whole = std::ranges::none_of(findings.kept(), [](const Finding& finding) {
    return info_of(finding.rule).severity == Severity::error && finding.rule != Rule::music_missing;
  });
  if (!is_whole) return report_errors(context, inspection, values.file);
  const Chart& chart = inspection.chart.value();
  const auto lines = lines_of(chart, values.line);
  if (!values.plot.empty()) write_plot(values, chart, request.speed_model, lines);
  if (!times.empty()) std::cout << floors_json(chart, request.speed_model, times, lines) << '\n';
  if (wants_table) std::cout << floor_table_json(*inspection.floors, values.line);
  return kSuccess;
}

}  // namespace

Command floor_command() {
  const auto values = std::make_shared<FloorValues>();
  Command command{
      "floor",
      "Print a chart's floor positions as JSON, or plot them.",
      "A floor is the integral of a line's speed; one unit is 120 px. Without --at and --plot, "
      "the\n"
      "whole floor table is printed.\n\n"
      "Examples:\n"
      "  chartctl floor test.pez --at 0,1.5,60 --line 0\n"
      "  chartctl floor test.pez --plot floor.svg",
      {{"FILE", "A package, a chart's folder, or a bare chart.", &values->file, true},
       {"--at T,T", "Print the exact floors at these seconds of chart time.", &values->at},
       {"--line N", "Only this line, counted from 0.", &values->line},
       {"--plot OUT.svg", "Draw speed and floor over time, for up to 32 lines with notes.",
        &values->plot}},
      run_with(values, print_floors)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
