#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "common/base/text.hpp"
#include "common/check/report.hpp"

namespace chartd {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array kBreaksFirst{Breaks::phira, Breaks::nothing};
constexpr std::array kReported{Severity::error, Severity::warning, Severity::hint};

Severity severity_of(const Findings& findings, Rule rule, Breaks breaks,
                     const ReportOptions& options) {
  const Severity severity = findings.severity(rule);
  const RuleInfo& info = info_of(rule);
  if (info.severity == Severity::error) return Severity::error;
  if (severity == Severity::off || std::ranges::count(options.ignore, info.id) > 0) {
    return Severity::off;
  }
  return options.target_phira && breaks == Breaks::phira ? Severity::error : severity;
}

std::size_t count_of(const Findings& findings, Severity severity, const ReportOptions& options) {
  std::size_t count = 0;
  for (const RuleInfo& info : all_rules()) {
    for (const Breaks breaks : kBreaksFirst) {
      if (severity_of(findings, info.rule, breaks, options) != severity) continue;
      count += findings.count(info.rule, breaks);
    }
  }
  return count;
}

std::string_view to_string(SourceKind kind) {
  return kind == SourceKind::zip ? "zip" : kind == SourceKind::folder ? "folder" : "chart";
}

double to_microsecond(double seconds) { return std::round(seconds * 1e6) / 1e6 + 0.0; }

Json chart_json(const Inspection& inspection) {
  if (!inspection.chart) return nullptr;
  const Chart& chart = *inspection.chart;
  std::size_t notes = 0;
  std::size_t fake_notes = 0;
  for (const Line& line : chart.lines) {
    for (const Note& note : line.notes) ++(note.fake ? fake_notes : notes);
  }
  const auto& music_seconds = inspection.music_seconds;
  return {{"name", inspection.info.name},
          {"level", inspection.info.level},
          {"charter", inspection.info.charter},
          {"composer", inspection.info.composer},
          {"illustrator", inspection.info.illustrator},
          {"format", to_string(chart.format)},
          {"rpe_version", chart.format == ChartFormat::rpe ? Json(chart.rpe_version) : Json()},
          {"speed_model", to_string(inspection.speed_model)},
          {"offset_seconds", to_microsecond(inspection.offset_seconds)},
          {"lines", chart.lines.size()},
          {"notes", notes},
          {"fake_notes", fake_notes},
          {"music_seconds", music_seconds ? Json(to_microsecond(*music_seconds)) : Json()}};
}

Json finding_json(const Finding& finding, Severity severity, Language language) {
  const RuleInfo& info = info_of(finding.rule);
  const std::string_view fix = finding.fix.in(language);
  Json json{{"rule", info.id},
            {"severity", to_string(severity)},
            {"breaks", finding.breaks == Breaks::phira ? Json::array({"phira"}) : Json::array()},
            {"message", finding.message.in(language)},
            {"fix", fix.empty() ? info.fix.in(language) : fix}};
  const Place& place = finding.place;
  if (!place.file.empty()) json["file"] = place.file;
  if (!place.pointer.empty()) json["pointer"] = place.pointer;
  if (place.line) json["line"] = *place.line;
  if (place.layer) json["layer"] = *place.layer;
  if (place.beat) json["beat"] = format_beat(*place.beat);
  if (place.seconds) json["seconds"] = to_microsecond(*place.seconds);
  if (place.text_line) json["text_line"] = *place.text_line;
  if (place.text_column) json["text_column"] = *place.text_column;
  return json;
}

/// Fills `findings`, gravest first and then by rule, and `omitted`.
void list_findings(const Findings& findings, const ReportOptions& options, Json& report) {
  std::array<std::size_t, kRuleCount> listed{};
  Json list = Json::array();
  Json omitted = Json::object();
  std::vector<const Finding*> ordered;
  for (const Finding& finding : findings.kept()) ordered.push_back(&finding);
  const auto severity = [&](const Finding* finding) {
    return severity_of(findings, finding->rule, finding->breaks, options);
  };
  std::ranges::stable_sort(ordered, {}, [&](const Finding* finding) {
    return std::tuple(severity(finding), finding->rule, finding->breaks == Breaks::nothing);
  });
  for (const Finding* finding : ordered) {
    std::size_t& count = listed[static_cast<std::size_t>(finding->rule)];
    if (severity(finding) == Severity::off || count == findings.max_listed()) continue;
    list.push_back(finding_json(*finding, severity(finding), options.language));
    ++count;
  }
  for (const RuleInfo& info : all_rules()) {
    const std::size_t count = listed[static_cast<std::size_t>(info.rule)];
    if (count > 0 && findings.count(info.rule) > count) {
      omitted[std::string(info.id)] = findings.count(info.rule) - count;
    }
  }
  report["findings"] = std::move(list);
  report["omitted"] = std::move(omitted);
}

}  // namespace

bool passes(const Inspection& inspection, const ReportOptions& options) {
  return count_of(inspection.findings, Severity::error, options) == 0 &&
         (!options.strict || count_of(inspection.findings, Severity::warning, options) == 0);
}

std::string report_json(const Inspection& inspection, const ReportOptions& options) {
  Json report{{"format", 1},
              {"validator_version", CHARTD_VERSION},
              {"ok", passes(inspection, options)},
              {"id", inspection.id.empty() ? Json() : Json(inspection.id)}};
  if (!options.source.empty()) {
    report["source"] = options.source;
    report["source_kind"] = to_string(inspection.kind);
  }
  report["chart"] = chart_json(inspection);
  for (const Severity severity : kReported) {
    report["counts"][std::string(to_string(severity))] =
        count_of(inspection.findings, severity, options);
  }
  list_findings(inspection.findings, options, report);
  return printable_json(report.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace chartd
