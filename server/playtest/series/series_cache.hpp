#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "server/playtest/feedback.hpp"
#include "server/playtest/series/series_tally.hpp"

namespace chartd::server {

/// All records that a query is about, in the terms of the shown revision.
struct SeriesRecords {
  SeriesTally tally;
  std::vector<playtest::PlayedChart> played;  ///< also those that `tally` does not count
  Feedback feedback;
};

struct SeriesRequest {
  StoredChart shown;
  PlaytestQuery query;
  /// A revision that the tally must have, even with no results.
  std::optional<StoredChart> since;
};

/// Keeps the records that were asked for last, and brings them up to date by reading only those
/// that are new. For one thread at a time.
class SeriesCache {
 public:
  /// Empty if the chart cannot be read. It may throw: what was read until then is kept.
  using LoadNotes = std::function<std::optional<NoteIndex>(const std::string& chart)>;

  /// The result lasts until the next call. Null if the shown chart cannot be read. After a stop it
  /// throws Stopped.
  const SeriesRecords* records_for(Database& db, const SeriesRequest& request,
                                   const LoadNotes& load_notes, const std::stop_token& stop);

 private:
  struct Entry {
    SeriesRecords records;
    std::optional<std::int64_t> feedback_version;  ///< empty until the feedback is read whole
    std::map<std::string, std::shared_ptr<const NoteIndex>> notes;  ///< by chart

    std::size_t bytes() const;
  };

  std::shared_ptr<const NoteIndex> notes_of(const std::string& chart, const LoadNotes& load_notes);
  void add_revisions(Database& db, const SeriesRequest& request, const LoadNotes& load_notes);
  void add_results(Database& db, const std::stop_token& stop);
  void read_feedback(Database& db, const LoadNotes& load_notes);
  void evict();

  std::list<Entry> entries_;  ///< the one in use first, and then the most recently used
};

}  // namespace chartd::server
