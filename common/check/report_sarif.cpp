#include <nlohmann/json.hpp>

#include <cctype>

#include "common/base/text.hpp"
#include "common/check/report.hpp"

namespace chartd {
namespace {

using Json = nlohmann::ordered_json;

std::string_view level_of(std::string_view severity) {
  return severity == "hint" ? "note" : severity;
}

std::string uri_of(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                          std::string_view("/-._~").find(letter) != std::string_view::npos;
    uri += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

/// In a SARIF message, brackets would make a link and braces a placeholder.
Json message_of(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '[' || letter == ']' || letter == '\\') escaped += '\\';
    if (letter == '{' || letter == '}') escaped += letter;
    escaped += letter;
  }
  return {{"text", escaped}};
}

Json rules_json(Language language) {
  Json rules = Json::array();
  for (const RuleInfo& info : all_rules()) {
    rules.push_back({{"id", info.id},
                     {"shortDescription", message_of(info.title.in(language))},
                     {"fullDescription", message_of(info.about.in(language))},
                     {"help", message_of(info.fix.in(language))},
                     {"defaultConfiguration", {{"level", level_of(to_string(info.severity))}}}});
  }
  return rules;
}

/// A file inside a zip has no path of its own, so it is a logical location in the zip.
Json location_of(const Json& report, const Json& finding) {
  std::string path = report.at("source");
  const std::string file = finding.value("file", "");
  const std::string kind = report.value("source_kind", "zip");
  if (kind == "folder" && !file.empty()) path += (path.ends_with('/') ? "" : "/") + file;
  Json physical{{"artifactLocation", {{"uri", uri_of(path)}}}};
  if (kind != "zip" && finding.contains("text_line")) {
    physical["region"] = {{"startLine", finding["text_line"]},
                          {"startColumn", finding.value("text_column", 1)}};
  }
  Json location{{"physicalLocation", physical}};
  if (!file.empty()) {
    const std::string pointer = finding.value("pointer", "");
    location["logicalLocations"] =
        Json::array({Json{{"fullyQualifiedName", pointer.empty() ? file : file + "#" + pointer}}});
  }
  return location;
}

Json result_of(const Json& report, const Json& finding) {
  Json properties = finding;
  for (const char* key : {"rule", "severity", "message"}) properties.erase(key);
  const std::string id = finding.at("rule");
  return {{"ruleId", id},
          {"ruleIndex", static_cast<int>(find_rule(id)->rule)},
          {"level", level_of(finding.at("severity").get<std::string>())},
          {"message", message_of(finding.at("message").get<std::string>())},
          {"locations", Json::array({location_of(report, finding)})},
          {"properties", properties}};
}

}  // namespace

std::string report_sarif(std::span<const std::string> reports_json, Language language) {
  Json results = Json::array();
  for (const std::string& text : reports_json) {
    const Json report = Json::parse(text);
    for (const Json& finding : report.at("findings")) results.push_back(result_of(report, finding));
  }
  const Json driver{
      {"name", "chartctl"}, {"version", CHARTD_VERSION}, {"rules", rules_json(language)}};
  const Json run{{"tool", {{"driver", driver}}},
                 {"language", language == Language::chinese ? "zh-CN" : "en-US"},
                 {"columnKind", "unicodeCodePoints"},
                 {"results", results}};
  const Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Json::array({run})}};
  return printable_json(log.dump());
}

}  // namespace chartd
