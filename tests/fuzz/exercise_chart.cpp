#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "common/base/encoding.hpp"
#include "common/base/text.hpp"
#include "common/chart/foreign_format.hpp"
#include "common/chart/rpe/rpe_writer.hpp"
#include "common/check/phira/acceptance.hpp"
#include "common/check/report.hpp"
#include "common/check/rules/chart_rules.hpp"
#include "common/derive/fix/mend_chart.hpp"
#include "common/findings/refusal.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace chartd::fuzz {
namespace {

/// Small, so that inputs reach them and each run stays short.
constexpr Limits kLimits{.max_json_depth = 16,
                         .max_lines = 64,
                         .max_notes = 500,
                         .max_events = 1000,
                         .max_table_pieces = 1000};

/// The reader walks JSON by itself, so a second parser says what is JSON and what is not.
void compare_syntax(const std::string& bytes, const Findings& findings) {
  const bool is_plain = bytes.starts_with('{') && is_utf8(bytes) && bytes.find('\0') == bytes.npos;
  // A project of phichain is refused by name, and no reader walks it.
  if (!is_plain || is_phichain(bytes)) return;
  require(nlohmann::json::accept(bytes) == (findings.count(Rule::chart_syntax) == 0),
          "chart-syntax fires exactly on broken JSON");
}

void exercise_fix(Chart chart) {
  Changes changes;
  mend_chart(chart, {}, kLimits, {}, changes);
  const std::string json = write_rpe(chart);
  Findings findings;
  const Limits roomy;
  ChartReading reading{
      .file = "fixed", .limits = roomy, .findings = findings, .acceptance = &phira_acceptance()};
  read_chart(json, reading);
  require(findings.count(Rule::chart_syntax) == 0, "fix writes JSON");
  require(std::ranges::count(findings.kept(), Breaks::phira, &Finding::breaks) == 0,
          "nothing that fix writes breaks Phira");
}

void evaluate(Inspection& inspection) {
  inspection.floors = build_floor_table(*inspection.chart, {}, kLimits.max_table_pieces);
  if (!inspection.floors) return;
  for (const LineTable& line : inspection.floors->lines) {
    require(std::ranges::all_of(line.notes.floor, [](double f) { return std::isfinite(f); }),
            "floors are finite");
  }
  check_chart(inspection, {}, {});
  if (inspection.is_readable()) exercise_fix(*inspection.chart);
}

}  // namespace

void exercise_chart(const std::string& bytes) {
  Inspection inspection;
  try {
    ChartReading reading{.file = "chart",
                         .limits = kLimits,
                         .findings = inspection.findings,
                         .acceptance = &phira_acceptance()};
    inspection.chart = read_chart(bytes, reading);
    require(inspection.chart || !make_report(inspection).ok, "no chart means an error");
    compare_syntax(bytes, inspection.findings);
    if (inspection.chart) evaluate(inspection);
  } catch (const Refusal& refusal) {
    require(refusal.rule == Rule::limit_exceeded, "only a limit ends a reading");
  }
  std::string text = report_text(make_report(inspection));
  std::erase(text, '\n');
  require(printable(text) == text, "reports are printable");
}

}  // namespace chartd::fuzz
