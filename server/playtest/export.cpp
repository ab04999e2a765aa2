#include "server/playtest/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/base/iso_time.hpp"
#include "common/base/text.hpp"
#include "common/chart/tempo_map.hpp"

namespace chartd::server {
namespace {

constexpr std::array kColumns{"player",   "run",   "line",     "note", "type",    "beat",
                              "position", "grade", "error_ms", "rate", "comment", "recorded_at"};

/// About 100 KB of text, and a few milliseconds of the queue that all exports share.
constexpr std::int64_t kRecordsInPiece = 500;

Json result_json(const NoteResult& result, const NoteIndex& notes) {
  const NoteIndex::Entry* note = notes.find(result.line, result.note);
  Json json =
      note != nullptr ? note_place_json(*note) : Json{{"line", result.line}, {"note", result.note}};
  json["run"] = result.run;
  json["player"] = result.player;
  json["grade"] = result.grade;
  json["error_ms"] = or_null(result.error_ms);
  json["rate"] = result.rate;
  json["recorded_at"] = iso_time(result.recorded_at);
  return json;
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
  return row + ",music\r\n";
}

}  // namespace

Json note_place_json(const NoteIndex::Entry& note) {
  return {{"line", note.line},
          {"note", note.note},
          {"type", to_string(static_cast<NoteType>(note.type))},
          {"beat", format_beat(note.beat)},
          {"position", note.position}};
}

Json mark_json(const Mark& mark, const NoteIndex& notes) {
  return {{"mark", mark.id},           {"player", mark.player},
          {"position", mark.position}, {"beat", format_mark_beat(notes.beat_at(mark.position))},
          {"comment", mark.comment},   {"recorded_at", iso_time(mark.recorded_at)}};
}

PlaytestExport::PlaytestExport(std::string chart, NoteIndex notes, ExportFormat format)
    : chart_(std::move(chart)), notes_(std::move(notes)), format_(format) {}

std::string PlaytestExport::next_piece(Database& db) {
  std::string piece;
  if (part_ == Part::start) write_start(db, piece);
  if (part_ == Part::results) write_results(db, piece);
  if (part_ == Part::marks) write_marks(db, piece);
  return piece;
}

void PlaytestExport::write_start(Database& db, std::string& piece) {
  version_ = playtest::version(db, chart_);
  piece += format_ == ExportFormat::json
               ? fmt::format(R"({{"chart":"{}","clock":"music","results":[)", chart_)
               : fmt::format("\xEF\xBB\xBF{},{},clock\r\n", "kind", fmt::join(kColumns, ","));
  part_ = Part::results;
}

void PlaytestExport::write_results(Database& db, std::string& piece) {
  const std::vector<NoteResult> results =
      playtest::results_after(db, chart_, version_, last_result_, kRecordsInPiece);
  for (const NoteResult& result : results)
    write_record("result", result_json(result, notes_), piece);
  if (std::ssize(results) == kRecordsInPiece) {
    last_result_ = results.back();
    return;
  }
  if (format_ == ExportFormat::json) piece += R"(],"marks":[)";
  is_list_empty_ = true;
  part_ = Part::marks;
}

void PlaytestExport::write_marks(Database& db, std::string& piece) {
  const std::vector<Mark> marks = playtest::marks_after(db, chart_, last_mark_, kRecordsInPiece);
  for (const Mark& mark : marks) write_record("mark", mark_json(mark, notes_), piece);
  if (std::ssize(marks) == kRecordsInPiece) {
    last_mark_ = marks.back();
    return;
  }
  if (format_ == ExportFormat::json) piece += "]}\n";
  part_ = Part::done;
}

void PlaytestExport::write_record(std::string_view kind, const Json& record, std::string& piece) {
  if (format_ == ExportFormat::csv) {
    piece += csv_row(std::string(kind), record);
    return;
  }
  if (!is_list_empty_) piece += ',';
  is_list_empty_ = false;
  piece += dump(record);
}

}  // namespace chartd::server
