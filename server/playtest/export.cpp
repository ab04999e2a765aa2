#include "server/playtest/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "common/base/iso_time.hpp"
#include "common/base/text.hpp"
#include "common/chart/tempo_map.hpp"

namespace chartd::server {
namespace {

constexpr std::array kColumns{"player",   "run",   "line",     "note", "type",    "beat",
                              "position", "grade", "error_ms", "rate", "comment", "recorded_at"};

/// One at a time, since a JSON tree of two million results would take gigabytes.
void for_each_result(const PlaytestRecords& records, const NoteIndex& notes,
                     const std::function<void(const Json&)>& visit) {
  for (const NoteResult& result : records.results) {
    const NoteIndex::Entry* note = notes.find(result.line, result.note);
    Json json = note != nullptr ? note_place_json(*note)
                                : Json{{"line", result.line}, {"note", result.note}};
    json.update({{"run", result.run},
                 {"player", result.player},
                 {"grade", result.grade},
                 {"error_ms", or_null(result.error_ms)},
                 {"rate", result.rate},
                 {"recorded_at", iso_time(result.recorded_at)}});
    visit(json);
  }
}

bool starts_like_formula(std::string_view text) {
  constexpr std::array kStarts{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  return std::ranges::any_of(kStarts,
                             [&](const char* start) { return trim(text).starts_with(start); });
}

std::string csv_cell(const Json& value) {
  if (!value.is_string()) return value.is_null() ? "" : value.dump();
  const auto& text = value.get_ref<const std::string&>();
  std::string cell = starts_like_formula(text) ? "\"'" : "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    cell.append(text[i] == '"' ? 2 : 1, text[i]);
    // Where the list separator is a semicolon, a spreadsheet starts a new cell here.
    if (text[i] != ';') continue;
    const std::size_t next_cell = std::min(text.find_first_not_of('"', i + 1), text.size());
    if (starts_like_formula(std::string_view(text).substr(next_cell))) cell += '\'';
  }
  return cell + '"';
}

std::string csv_row(std::string row, const Json& record) {
  for (const char* column : kColumns) row += ',' + csv_cell(record.value(column, Json()));
  return row + "\r\n";
}

}  // namespace

Json note_place_json(const NoteIndex::Entry& note) {
  return {{"line", note.line},
          {"note", note.note},
          {"type", to_string(static_cast<NoteType>(note.type))},
          {"beat", format_beat(note.beat)},
          {"position", note.position}};
}

Json marks_json(const PlaytestRecords& records, const NoteIndex& notes) {
  Json marks = Json::array();
  for (const Mark& mark : records.marks) {
    const double quarter_beats = std::round(4 * notes.beat_at(mark.position));  // a tap is no finer
    marks.push_back({{"mark", mark.id},
                     {"player", mark.player},
                     {"position", mark.position},
                     {"beat", format_beat(quarter_beats / 4)},
                     {"comment", mark.comment},
                     {"recorded_at", iso_time(mark.recorded_at)}});
  }
  return marks;
}

std::string playtest_json(const std::string& chart, const PlaytestRecords& records,
                          const NoteIndex& notes) {
  std::string results;
  for_each_result(records, notes, [&](const Json& result) {
    results.append(results.empty() ? "" : ",").append(dump(result));
  });
  return fmt::format(R"({{"chart":"{}","results":[{}],"marks":{}}})", chart, results,
                     dump(marks_json(records, notes)));
}

std::string playtest_csv(const PlaytestRecords& records, const NoteIndex& notes) {
  std::string csv = fmt::format("\xEF\xBB\xBF{},{}\r\n", "kind", fmt::join(kColumns, ","));
  for_each_result(records, notes, [&](const Json& result) { csv += csv_row("result", result); });
  for (const Json& mark : marks_json(records, notes)) csv += csv_row("mark", mark);
  return csv;
}

}  // namespace chartd::server
