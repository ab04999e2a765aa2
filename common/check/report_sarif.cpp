#include <fmt/ranges.h>

#include <map>

#include "common/base/sha256.hpp"
#include "common/base/text.hpp"
#include "common/check/report.hpp"
#include "common/check/report_words.hpp"
#include "common/net/url.hpp"
#include "common/os/path.hpp"

namespace chartd {
namespace {

std::string_view sarif_level(Severity severity) {
  return severity == Severity::hint ? "note" : to_string(severity);
}

/// A file URI for an absolute path, else a relative reference.
std::string sarif_uri(const std::filesystem::path& path) {
  std::string encoded = percent_encoded_path(os::to_generic_utf8(path));
  if (!path.is_absolute()) return encoded;
  if (!path.has_root_name()) return "file://" + encoded;
  // On Windows: a share, as in //host/share/a, or a drive, as in C:/a.
  if (encoded.starts_with("//")) return "file:" + encoded;
  return fmt::format("file:///{}/{}", os::to_utf8(path.root_name()),
                     percent_encoded_path(os::to_generic_utf8(path.relative_path())));
}

/// In a SARIF message, brackets would make a link and braces a placeholder.
OrderedJson sarif_message(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '[' || letter == ']' || letter == '\\') escaped += '\\';
    if (letter == '{' || letter == '}') escaped += letter;
    escaped += letter;
  }
  return {{"text", escaped}};
}

OrderedJson sarif_rules(Language language) {
  OrderedJson rules = OrderedJson::array();
  for (const RuleInfo& info : all_rules()) {
    rules.push_back({{"id", info.id},
                     {"shortDescription", sarif_message(info.title.in(language))},
                     {"fullDescription", sarif_message(info.about.in(language))},
                     {"help", sarif_message(info.fix.in(language))},
                     {"defaultConfiguration", {{"level", sarif_level(info.severity)}}}});
  }
  return rules;
}

/// A file inside a zip has no path of its own, so it is a logical location in the zip.
OrderedJson sarif_location(const Report& report, const ReportedFinding& finding) {
  std::filesystem::path path = os::path_from_utf8(report.source);
  if (report.source_kind == SourceKind::folder && !finding.file.empty()) {
    path /= os::path_from_utf8(finding.file).relative_path();
  }
  OrderedJson physical{{"artifactLocation", {{"uri", sarif_uri(path)}}}};
  if (report.source_kind != SourceKind::zip && finding.text_line) {
    physical["region"] = {{"startLine", *finding.text_line},
                          {"startColumn", finding.text_column.value_or(1)}};
  }
  OrderedJson location{{"physicalLocation", physical}};
  if (!finding.file.empty()) {
    const std::string name =
        finding.pointer.empty() ? finding.file : finding.file + "#" + finding.pointer;
    location["logicalLocations"] = OrderedJson::array({OrderedJson{{"fullyQualifiedName", name}}});
  }
  return location;
}

/// Viewers show only the message, and in a chart of one long line a region says little.
std::string message_with_place(const ReportedFinding& finding, Language language) {
  const std::vector<std::string> place = chart_place(finding, language);
  if (place.empty()) return finding.message.in(language);
  const FixedText judge = finding.line ? FixedText{"Judge ", ""} : FixedText{"At ", ""};
  return say("{}{}: {}", "{}{}：{}", judge, fmt::to_string(fmt::join(place, ", ")), finding.message)
      .in(language);
}

/// Tells a finding from the others of its report, in a way that outlasts edits elsewhere: it holds
/// no wording, no text position, and for what has a beat, no index in its list.
class Fingerprints {
 public:
  std::string next(const ReportedFinding& finding) {
    std::string pointer = finding.pointer;
    if (!finding.beat.empty()) std::erase_if(pointer, is_digit);
    const Json identity{finding.rule,           finding.file, or_null(finding.line),
                        or_null(finding.layer), finding.beat, pointer};
    constexpr std::size_t kHashDigits = 32;
    const std::string hash = sha256_hex(dump(identity)).substr(0, kHashDigits);
    return fmt::format("{}:{}", hash, ++seen_[hash]);
  }

 private:
  std::map<std::string, int> seen_;
};

OrderedJson sarif_result(const Report& report, const ReportedFinding& finding,
                         const std::string& fingerprint, Language language) {
  constexpr int kNoRuleIndex = -1;  // as SARIF defines it
  const RuleInfo* info = find_rule(finding.rule);
  // The properties hold what SARIF has no place of its own for.
  OrderedJson properties = finding_to_ordered_json(finding, language);
  for (const char* key : {"rule", "severity", "message"}) properties.erase(key);
  return {{"ruleId", finding.rule},
          {"ruleIndex", info == nullptr ? kNoRuleIndex : static_cast<int>(info->rule)},
          {"level", sarif_level(finding.severity)},
          {"message", sarif_message(message_with_place(finding, language))},
          {"locations", OrderedJson::array({sarif_location(report, finding)})},
          {"partialFingerprints", {{"chartdFinding/v1", fingerprint}}},
          {"properties", properties}};
}

}  // namespace

std::string report_sarif(std::span<const Report> reports, Language language) {
  OrderedJson results = OrderedJson::array();
  for (const Report& report : reports) {
    Fingerprints fingerprints;
    for (const ReportedFinding& finding : report.findings) {
      results.push_back(sarif_result(report, finding, fingerprints.next(finding), language));
    }
  }
  const OrderedJson driver{
      {"name", "chartctl"}, {"version", CHARTD_VERSION}, {"rules", sarif_rules(language)}};
  const OrderedJson run{{"tool", {{"driver", driver}}},
                        {"language", language == Language::chinese ? "zh-CN" : "en-US"},
                        {"columnKind", "unicodeCodePoints"},
                        {"results", results}};
  const OrderedJson log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                        {"version", "2.1.0"},
                        {"runs", OrderedJson::array({run})}};
  return printable_json(dump_ordered(log));
}

}  // namespace chartd
