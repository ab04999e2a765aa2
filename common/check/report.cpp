#include "common/check/report.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "common/chart/tempo_map.hpp"

namespace chartd {
namespace {

/// The severity of a rule's findings, after the settings and the options.
Severity effective_severity(const Findings& findings, Rule rule, Breaks breaks,
                            const ReportOptions& options) {
  const RuleInfo& info = info_of(rule);
  if (info.severity == Severity::error) return Severity::error;
  const Severity from_settings = findings.severity(rule);
  const bool is_ignored = std::ranges::count(options.ignore, info.id) > 0;
  if (from_settings == Severity::off || is_ignored) return Severity::off;
  if (options.target_phira && breaks == Breaks::phira) return Severity::error;
  return from_settings;
}

FindingCounts count_findings(const Findings& findings, const ReportOptions& options) {
  FindingCounts counts;
  for (const RuleInfo& info : all_rules()) {
    for (const Breaks breaks : {Breaks::phira, Breaks::nothing}) {
      const std::size_t count = findings.count(info.rule, breaks);
      switch (effective_severity(findings, info.rule, breaks, options)) {
        case Severity::error: counts.error += count; break;
        case Severity::warning: counts.warning += count; break;
        case Severity::hint: counts.hint += count; break;
        case Severity::off: break;
      }
    }
  }
  return counts;
}

ReportedFinding reported_finding(const Finding& finding, Severity severity) {
  const RuleInfo& info = info_of(finding.rule);
  const Place& place = finding.place;
  ReportedFinding reported{.rule = std::string(info.id),
                           .severity = severity,
                           .breaks = finding.breaks,
                           .message = finding.message,
                           .fix = finding.fix.english.empty() ? info.fix.owned() : finding.fix,
                           .file = place.file,
                           .pointer = place.pointer,
                           .line = place.line,
                           .layer = place.layer,
                           .text_line = place.text_line,
                           .text_column = place.text_column};
  if (place.beat) reported.beat = format_beat(*place.beat);
  if (place.seconds) reported.seconds = round_to_microsecond(*place.seconds);
  return reported;
}

/// Fills the report's `findings` and `omitted`.
void list_findings(const Findings& findings, const ReportOptions& options, Report& report) {
  const auto severity_of = [&](const Finding* finding) {
    return effective_severity(findings, finding->rule, finding->breaks, options);
  };
  std::vector<const Finding*> ordered;
  for (const Finding& finding : findings.kept()) ordered.push_back(&finding);
  // Within a rule, those that break Phira come first, so that they are the last to be omitted.
  std::ranges::stable_sort(ordered, {}, [&](const Finding* finding) {
    return std::tuple(severity_of(finding), finding->rule, finding->breaks == Breaks::nothing);
  });
  std::array<std::size_t, kRuleCount> listed_by_rule{};
  for (const Finding* finding : ordered) {
    const Severity severity = severity_of(finding);
    std::size_t& listed = listed_by_rule[static_cast<std::size_t>(finding->rule)];
    if (severity == Severity::off || listed == findings.max_listed()) continue;
    report.findings.push_back(reported_finding(*finding, severity));
    ++listed;
  }
  for (const RuleInfo& info : all_rules()) {
    const std::size_t listed = listed_by_rule[static_cast<std::size_t>(info.rule)];
    const std::size_t found = findings.count(info.rule);
    if (listed > 0 && found > listed) {
      report.omitted.push_back({.rule = std::string(info.id), .count = found - listed});
    }
  }
}

}  // namespace

Report make_report(const Inspection& inspection, const ReportOptions& options) {
  const FindingCounts counts = count_findings(inspection.findings, options);
  Report report{.ok = counts.error == 0 && (!options.strict || counts.warning == 0),
                .id = inspection.id,
                .source = options.source,
                .source_kind = inspection.kind,
                .chart = chart_details_of(inspection),
                .counts = counts,
                .is_deep = inspection.is_deep};
  list_findings(inspection.findings, options, report);
  for (ReportedFinding& finding : report.findings) {
    if (!finding.seconds || !inspection.chart) continue;
    finding.music_time = round_to_microsecond(*finding.seconds + inspection.offset_seconds);
  }
  if (inspection.timing)
    report.timing = reported_timing(*inspection.timing, inspection.offset_seconds);
  return report;
}

Text first_error_of(const Report& report) {
  if (report.ok || report.findings.empty()) return {};
  const ReportedFinding& first = report.findings.front();
  if (first.file.empty()) return say("{} ({})", "{}（{}）", first.message, first.rule);
  return say("{}: {} ({})", "{}：{}（{}）", first.file, first.message, first.rule);
}

}  // namespace chartd
