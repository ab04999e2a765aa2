#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/base/json_fields.hpp"
#include "server/playtest/marks.hpp"
#include "server/playtest/record_writer.hpp"
#include "server/playtest/records.hpp"

namespace chartd::server {

/// About 100 KB of text, and a few milliseconds of the queue that all exports share.
inline constexpr std::int64_t kRecordsInPiece = 500;

/// Its line, index, type, beat and position.
Json note_place_json(const NoteIndex::Entry& note);
Json mark_json(const Mark& mark, const NoteIndex& notes);
/// `note` is null if the result's note is not known.
Json result_json(const NoteResult& result, const NoteIndex::Entry* note);

/// Writes every record of a chart, a few at a time, and holds nothing of the catalogue in between.
/// Results that arrive after the first piece are left out. For one thread at a time.
class PlaytestExport {
 public:
  PlaytestExport(std::string chart, NoteIndex notes, ExportFormat format);

  bool is_done() const { return part_ == Part::done; }
  /// Empty only at the end.
  std::string next_piece(Database& db);

 private:
  enum class Part { start, results, marks, done };

  void write_results(Database& db);
  void write_marks(Database& db);

  std::string chart_;
  NoteIndex notes_;
  RecordWriter writer_;
  Part part_ = Part::start;
  std::int64_t version_ = 0;
  std::optional<NoteResult> last_result_;
  std::optional<Mark> last_mark_;
};

}  // namespace chartd::server
