#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/base/json_fields.hpp"
#include "server/playtest/marks.hpp"
#include "server/playtest/records.hpp"

namespace chartd::server {

/// Its line, index, type, beat and position.
Json note_place_json(const NoteIndex::Entry& note);
Json mark_json(const Mark& mark, const NoteIndex& notes);

/// CSV is for a spreadsheet. A BOM makes Excel read it as UTF-8, and text that would run as a
/// formula gets an apostrophe before it.
enum class ExportFormat { json, csv };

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

  void write_start(Database& db, std::string& piece);
  void write_results(Database& db, std::string& piece);
  void write_marks(Database& db, std::string& piece);
  void write_record(std::string_view kind, const Json& record, std::string& piece);

  std::string chart_;
  NoteIndex notes_;
  ExportFormat format_;
  Part part_ = Part::start;
  std::int64_t version_ = 0;
  std::optional<NoteResult> last_result_;
  std::optional<Mark> last_mark_;
  bool is_list_empty_ = true;
};

}  // namespace chartd::server
