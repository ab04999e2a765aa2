#include "server/playtest/dismissals.hpp"

#include "common/base/free_text.hpp"
#include "common/findings/rule.hpp"
#include "server/playtest/marks.hpp"

namespace chartd::server {
namespace {

/// A primary key cannot hold a null.
constexpr std::int64_t kNoIndex = -1;
constexpr std::size_t kLongestBeat = 64;

std::int64_t stored_index(std::optional<std::size_t> index) {
  return index ? static_cast<std::int64_t>(*index) : kNoIndex;
}

std::optional<std::size_t> index_in(const Query& row, int column) {
  const std::int64_t index = row.integer(column);
  return index == kNoIndex ? std::nullopt : std::optional(static_cast<std::size_t>(index));
}

}  // namespace

Dismissal dismissal_of(const ReportedFinding& finding) {
  return {.rule = finding.rule,
          .line = finding.line,
          .layer = finding.layer,
          .beat = cut_text(finding.beat, kLongestBeat),
          .file = finding.line ? "" : cut_text(finding.file, kLongestQuotedText),
          .pointer = finding.line ? "" : cut_text(finding.pointer, kLongestQuotedText)};
}

Outcome<Dismissal> decode_dismissal(std::string_view body) {
  return decode_or_fail(ErrorCode::bad_request, body, [](const Fields& fields) {
    const auto text = [&](const char* key) {
      return fields.optional(key, &Fields::text).value_or("");
    };
    const ReportedFinding finding{.rule = fields.text("rule"),
                                  .file = text("file"),
                                  .pointer = text("pointer"),
                                  .line = fields.optional("line", &Fields::count),
                                  .layer = fields.optional("layer", &Fields::count),
                                  .beat = text("beat")};
    if (find_rule(finding.rule) == nullptr) {
      throw BadField("rule", {"the id of a rule", "某条规则的 id"});
    }
    return dismissal_of(finding);
  });
}

Json dismissal_json(const Dismissal& dismissal) {
  Json json{{"rule", dismissal.rule}};
  if (dismissal.line) json["line"] = *dismissal.line;
  if (dismissal.layer) json["layer"] = *dismissal.layer;
  if (!dismissal.beat.empty()) json["beat"] = dismissal.beat;
  if (!dismissal.file.empty()) json["file"] = dismissal.file;
  if (!dismissal.pointer.empty()) json["pointer"] = dismissal.pointer;
  return json;
}

namespace playtest {

void add_dismissal(Database& db, const std::string& chart, const Dismissal& dismissal) {
  db.run("INSERT INTO dismissals VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", chart,
         dismissal.rule, stored_index(dismissal.line), stored_index(dismissal.layer),
         dismissal.beat, dismissal.file, dismissal.pointer);
  raise_feedback_version(db, chart);
}

void remove_dismissal(Database& db, const std::string& chart, const Dismissal& dismissal) {
  db.run(
      "DELETE FROM dismissals "
      "WHERE (chart, rule, line, layer, beat, file, pointer) = (?, ?, ?, ?, ?, ?, ?)",
      chart, dismissal.rule, stored_index(dismissal.line), stored_index(dismissal.layer),
      dismissal.beat, dismissal.file, dismissal.pointer);
  raise_feedback_version(db, chart);
}

std::vector<Dismissal> held_dismissals(Database& db, const std::string& chart) {
  Query rows = db.query(
      "SELECT rule, line, layer, beat, file, pointer FROM dismissals WHERE chart = ?", chart);
  std::vector<Dismissal> dismissals;
  while (rows.next()) {
    dismissals.push_back({.rule = rows.text(0),
                          .line = index_in(rows, 1),
                          .layer = index_in(rows, 2),
                          .beat = rows.text(3),
                          .file = rows.text(4),
                          .pointer = rows.text(5)});
  }
  return dismissals;
}

}  // namespace playtest
}  // namespace chartd::server
