#include "common/check/rules/chart_rules.hpp"

#include "common/base/stop.hpp"

namespace chartd {

void check_chart(Inspection& inspection, const Thresholds& thresholds,
                 const std::stop_token& stop) {
  const Chart& chart = *inspection.chart;
  const FloorTable& floors = *inspection.floors;
  RuleContext context{.inspection = inspection,
                      .chart = chart,
                      .floors = floors,
                      .thresholds = thresholds,
                      .stop = stop,
                      .places = {.chart = chart, .file = inspection.info.chart},
                      .stage = {chart, floors},
                      .findings = inspection.findings};
  check_notes(context);
  check_hits(context);
  for (std::size_t line = 0; line < chart.lines.size(); ++line) {
    throw_if_stopped(stop);
    check_line(context, line);
    check_events(context, line);
    check_speeds(context, line);
  }
  if (const auto line = context.stage.poses().first_refused()) {
    context.findings.add(
        Rule::check_incomplete,
        {.message = {"This line has too many moving fathers to place all of its notes; other "
                     "lines may too.",
                     "这条线的运动父线过多，无法计算全部音符的位置；其他线也可能如此。"},
         .place = context.places.of_line(*line, "/father")});
  }
}

}  // namespace chartd
