#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/library/library.hpp"
#include "server/playtest/record_writer.hpp"
#include "server/playtest/series/placement.hpp"
#include "server/playtest/series/query.hpp"

namespace chartd::server {

/// Writes the records that a query takes, in the lines and beats of the shown revision, a few at a
/// time. Results that arrive after the first piece are left out. For one thread at a time.
class SeriesExport {
 public:
  /// The library must outlive it.
  SeriesExport(Library& library, StoredChart shown, NoteIndex notes, PlaytestQuery query,
               ExportFormat format);

  bool is_done() const { return is_done_; }
  /// Empty only at the end. It fails if a revision is removed before its results are written.
  Outcome<std::string> next_piece(Database& db);

 private:
  /// The revision whose results are being written.
  struct Reading {
    std::optional<NoteIndex> notes;  ///< empty, as is `placement`, if it cannot be read
    std::optional<Placement> placement;
    std::optional<NoteResult> last;
  };

  Outcome<> write_results(Database& db);
  Json placed_result(const NoteResult& result) const;
  void write_marks(Database& db);

  Library& library_;
  StoredChart shown_;
  NoteIndex notes_;
  PlaytestQuery query_;
  RecordWriter writer_;
  std::optional<std::vector<playtest::PlayedChart>> unwritten_;  ///< the oldest last
  std::optional<Reading> reading_;
  bool is_done_ = false;
};

}  // namespace chartd::server
