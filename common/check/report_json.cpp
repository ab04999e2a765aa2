#include <algorithm>

#include "common/base/text.hpp"
#include "common/check/report.hpp"

namespace chartd {
namespace {

constexpr int kReportFormat = 1;

std::string_view source_kind_name(SourceKind kind) {
  switch (kind) {
    case SourceKind::zip: return "zip";
    case SourceKind::folder: return "folder";
    case SourceKind::bare_chart: break;
  }
  return "chart";
}

OrderedJson counts_to_ordered_json(const FindingCounts& counts) {
  return {{"error", counts.error}, {"warning", counts.warning}, {"hint", counts.hint}};
}

std::string text_or_empty(const Fields& fields, const char* key) {
  return fields.optional(key, &Fields::text).value_or("");
}

Text in_both_languages(const std::string& text) { return {text, text}; }

ReportedFinding read_finding(const Fields& fields) {
  const Json& players = fields.list("breaks");
  return {.rule = fields.text("rule"),
          .severity = parse_severity(fields.text("severity")).value_or(Severity::hint),
          .breaks = breaks_phira_if(std::ranges::count(players, Json("phira")) > 0),
          .message = in_both_languages(fields.text("message")),
          .fix = in_both_languages(text_or_empty(fields, "fix")),
          .file = text_or_empty(fields, "file"),
          .pointer = text_or_empty(fields, "pointer"),
          .line = fields.optional("line", &Fields::count),
          .layer = fields.optional("layer", &Fields::count),
          .beat = text_or_empty(fields, "beat"),
          .seconds = fields.optional("seconds", &Fields::number),
          .music_time = fields.optional("music_time", &Fields::number),
          .text_line = fields.optional("text_line", &Fields::count),
          .text_column = fields.optional("text_column", &Fields::count)};
}

Report read_report_fields(const Fields& fields) {
  Report report{.ok = fields.boolean("ok"),
                .id = text_or_empty(fields, "id"),
                .counts = read_finding_counts(fields.object("counts"))};
  if (fields.has("chart")) report.chart = read_chart_details(fields.object("chart"));
  report.is_deep = fields.optional("deep", &Fields::boolean).value_or(false);
  if (fields.has("timing")) report.timing = read_reported_timing(fields.object("timing"));
  for (const Json& finding : fields.list("findings")) {
    report.findings.push_back(read_finding(Fields(finding)));
  }
  const Fields omitted = fields.object("omitted");
  for (const std::string& rule : omitted.keys()) {
    report.omitted.push_back({.rule = rule, .count = omitted.count(rule.c_str())});
  }
  return report;
}

}  // namespace

Json to_json(const FindingCounts& counts) { return counts_to_ordered_json(counts); }

FindingCounts read_finding_counts(const Fields& fields) {
  return {.error = fields.count("error"),
          .warning = fields.count("warning"),
          .hint = fields.count("hint")};
}

OrderedJson finding_to_ordered_json(const ReportedFinding& finding, Language language) {
  OrderedJson players = OrderedJson::array();
  if (finding.breaks == Breaks::phira) players.push_back("phira");
  OrderedJson json{{"rule", finding.rule},
                   {"severity", to_string(finding.severity)},
                   {"breaks", std::move(players)},
                   {"message", finding.message.in(language)},
                   {"fix", finding.fix.in(language)}};
  if (!finding.file.empty()) json["file"] = finding.file;
  if (!finding.pointer.empty()) json["pointer"] = finding.pointer;
  if (finding.line) json["line"] = *finding.line;
  if (finding.layer) json["layer"] = *finding.layer;
  if (!finding.beat.empty()) json["beat"] = finding.beat;
  if (finding.seconds) {
    json["seconds"] = *finding.seconds;
    json["clock"] = "chart";
  }
  if (finding.music_time) json["music_time"] = *finding.music_time;
  if (finding.text_line) json["text_line"] = *finding.text_line;
  if (finding.text_column) json["text_column"] = *finding.text_column;
  return json;
}

OrderedJson report_to_ordered_json(const Report& report, Language language) {
  OrderedJson json{{"format", kReportFormat},
                   {"validator_version", CHARTD_VERSION},
                   {"ok", report.ok},
                   {"id", report.id.empty() ? OrderedJson() : OrderedJson(report.id)}};
  if (!report.source.empty()) {
    json["source"] = report.source;
    json["source_kind"] = source_kind_name(report.source_kind);
  }
  json["chart"] = report.chart ? to_ordered_json(*report.chart) : OrderedJson();
  json["deep"] = report.is_deep;
  json["timing"] = report.timing ? to_ordered_json(*report.timing) : OrderedJson();
  json["counts"] = counts_to_ordered_json(report.counts);
  json["findings"] = OrderedJson::array();
  for (const ReportedFinding& finding : report.findings) {
    json["findings"].push_back(finding_to_ordered_json(finding, language));
  }
  json["omitted"] = OrderedJson::object();
  for (const OmittedFindings& omitted : report.omitted) {
    json["omitted"][omitted.rule] = omitted.count;
  }
  return json;
}

Json report_to_json(const Report& report, Language language) {
  return report_to_ordered_json(report, language);
}

std::string report_json(const Report& report, Language language) {
  return printable_json(dump_ordered(report_to_ordered_json(report, language)));
}

Report read_report(std::string_view json) {
  tl::expected<Report, Text> report = decode_fields(json, read_report_fields);
  if (!report) {
    throw UserError(say("The server's reply is not a report: {}", "服务器的回复不是检查报告：{}",
                        report.error()));
  }
  return std::move(*report);
}

}  // namespace chartd
