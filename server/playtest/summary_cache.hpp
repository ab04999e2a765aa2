#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <stop_token>
#include <string>
#include <vector>

#include "server/library/catalogue.hpp"
#include "server/playtest/summary.hpp"

namespace chartd::server {

/// Keeps the summaries that were asked for last, and brings one up to date by reading only the
/// records that it lacks. For one thread at a time.
class SummaryCache {
 public:
  /// A summary lists only the marks that were written last. The exports have them all.
  static constexpr std::int64_t kMostMarks = 1000;

  struct Rendered {
    std::string json;
    std::string etag;
  };

  /// `load_notes` is called only for a chart that is not kept. After a stop it throws Stopped.
  Rendered summary_of(Database& db, const StoredChart& chart,
                      const std::function<NoteIndex()>& load_notes, const std::stop_token& stop);

 private:
  struct Entry {
    Entry(std::int64_t number, NoteIndex notes) : chart_number(number), summary(std::move(notes)) {}

    /// Not the id, which comes back when a removed chart is uploaded again.
    std::int64_t chart_number;
    PlaytestSummary summary;
    std::int64_t version = 0;
    std::vector<Mark> marks;
    Rendered rendered;
  };

  static void update(Entry& entry, Database& db, const std::string& chart,
                     const std::stop_token& stop);
  void evict();

  std::list<Entry> entries_;  ///< the most recently used first
};

}  // namespace chartd::server
