#include "server/playtest/export.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "common/base/iso_time.hpp"
#include "common/chart/tempo_map.hpp"

namespace chartd::server {
namespace {

constexpr std::array kColumns{"player",   "run",   "line",     "note", "type",    "beat",
                              "position", "grade", "error_ms", "rate", "comment", "recorded_at"};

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

Json result_json(const NoteResult& result, const NoteIndex::Entry* note) {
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

PlaytestExport::PlaytestExport(std::string chart, NoteIndex notes, ExportFormat format)
    : chart_(std::move(chart)), notes_(std::move(notes)), writer_(chart_, format, kColumns) {}

std::string PlaytestExport::next_piece(Database& db) {
  if (part_ == Part::start) {
    version_ = playtest::version(db, chart_);
    part_ = Part::results;
  }
  if (part_ == Part::results) write_results(db);
  if (part_ == Part::marks) write_marks(db);
  return writer_.take_text();
}

void PlaytestExport::write_results(Database& db) {
  const std::vector<NoteResult> results =
      playtest::results_after(db, chart_, version_, last_result_, kRecordsInPiece);
  for (const NoteResult& result : results)
    writer_.write("result", result_json(result, notes_.find(result.line, result.note)));
  if (std::ssize(results) == kRecordsInPiece) {
    last_result_ = results.back();
    return;
  }
  writer_.start_marks();
  part_ = Part::marks;
}

void PlaytestExport::write_marks(Database& db) {
  const std::vector<Mark> marks = playtest::marks_after(db, chart_, last_mark_, kRecordsInPiece);
  for (const Mark& mark : marks) writer_.write("mark", mark_json(mark, notes_));
  if (std::ssize(marks) == kRecordsInPiece) {
    last_mark_ = marks.back();
    return;
  }
  writer_.finish();
  part_ = Part::done;
}

}  // namespace chartd::server
