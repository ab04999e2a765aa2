#include "server/playtest/series/series_export.hpp"

#include <array>
#include <utility>

#include "server/library/derivation_jobs.hpp"
#include "server/playtest/export.hpp"
#include "server/playtest/revision_notes.hpp"

namespace chartd::server {
namespace {

constexpr std::array kSeriesColumns{
    "player",      "run",      "line",       "note",    "type",        "beat",     "position",
    "grade",       "error_ms", "rate",       "comment", "recorded_at", "revision", "played_line",
    "played_note", "device",   "calibrated", "mark",    "resolved_at"};

}  // namespace

SeriesExport::SeriesExport(Library& library, StoredChart shown, NoteIndex notes,
                           PlaytestQuery query, ExportFormat format)
    : library_(library),
      shown_(std::move(shown)),
      notes_(std::move(notes)),
      query_(std::move(query)),
      writer_(shown_.id, format, kSeriesColumns) {}

Outcome<std::string> SeriesExport::next_piece(Database& db) {
  if (!unwritten_) unwritten_ = query_.played_charts(db, shown_);
  while (!unwritten_->empty()) {
    if (const Outcome<> written = write_results(db); !written) {
      return tl::unexpected(written.error());
    }
    if (writer_.has_text()) return writer_.take_text();
  }
  write_marks(db);
  is_done_ = true;
  return writer_.take_text();
}

Outcome<> SeriesExport::write_results(Database& db) {
  const playtest::PlayedChart& chart = unwritten_->back();
  if (!reading_) {
    reading_ = Reading{.notes = load_note_index(library_, chart.id, {})};
    if (reading_->notes) reading_->placement.emplace(*reading_->notes, notes_);
  }
  const std::vector<NoteResult> results =
      playtest::results_after(db, chart.id, chart.version, reading_->last, kRecordsInPiece);
  for (const NoteResult& result : results) {
    if (query_.takes(result)) writer_.write("result", placed_result(result));
  }
  if (std::ssize(results) == kRecordsInPiece) {
    reading_->last = results.back();
    return {};
  }
  const std::optional<StoredChart> stored = catalogue::find(db, chart.id);
  if (!stored || stored->number != chart.number) return tl::unexpected(removed_meanwhile_failure());
  reading_.reset();
  unwritten_->pop_back();
  return {};
}

Json SeriesExport::placed_result(const NoteResult& result) const {
  const std::optional<NoteIndex>& own = reading_->notes;
  const NoteIndex::Entry* played = own ? own->find(result.line, result.note) : nullptr;
  const Placement::Place* place =
      played == nullptr ? nullptr : &reading_->placement->places[own->index_of(*played)];
  const bool is_carried = place != nullptr && place->same_note;
  Json json = result_json(result, is_carried ? &notes_.entries[*place->same_note] : played);
  if (!is_carried) json["line"] = json["note"] = nullptr;
  if (place != nullptr) json["position"] = place->position;
  json["revision"] = unwritten_->back().revision;
  json["played_line"] = result.line;
  json["played_note"] = result.note;
  json["device"] = or_null(result.device);
  json["calibrated"] = or_null(result.calibrated);
  return json;
}

void SeriesExport::write_marks(Database& db) {
  writer_.start_marks();
  RevisionNotes revisions(library_);
  const Feedback feedback = feedback_in(db, shown_, revisions.finder());
  for (const PlacedMark& placed : feedback.marks) {
    if (!query_.takes(placed, shown_)) continue;
    const Json mark = placed_mark_json(placed);
    writer_.write("mark", mark);
    if (writer_.format() != ExportFormat::csv) continue;
    for (Json answer : mark.at("answers")) {
      for (const char* key : {"mark", "beat", "position"}) answer[key] = mark.at(key);
      writer_.write("answer", answer);
    }
  }
  writer_.finish();
}

}  // namespace chartd::server
