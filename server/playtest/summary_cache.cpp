#include "server/playtest/summary_cache.hpp"

#include <algorithm>

#include "common/base/sha256.hpp"
#include "common/base/stop.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kMostKeptSummaries = 64;
/// Each takes about 16 bytes.
constexpr std::int64_t kMostKeptResults = 4'000'000;

}  // namespace

SummaryCache::Rendered SummaryCache::summary_of(Database& db, const StoredChart& chart,
                                                const std::function<NoteIndex()>& load_notes,
                                                const std::stop_token& stop) {
  const auto kept = std::ranges::find(entries_, chart.number, &Entry::chart_number);
  if (kept == entries_.end()) {
    entries_.emplace_front(chart.number, load_notes());
  } else {
    entries_.splice(entries_.begin(), entries_, kept);
  }
  try {
    update(entries_.front(), db, chart.id, stop);
  } catch (...) {
    entries_.pop_front();  // it has only some of the new results
    throw;
  }
  evict();
  return entries_.front().rendered;
}

void SummaryCache::update(Entry& entry, Database& db, const std::string& chart,
                          const std::stop_token& stop) {
  const std::int64_t version = playtest::version(db, chart);
  if (version == entry.version && !entry.rendered.json.empty()) return;
  playtest::for_each_result(db, chart, {.after = entry.version, .up_to = version},
                            [&](const NoteResult& result) {
                              throw_if_stopped(stop);
                              entry.summary.add(result);
                            });
  if (playtest::has_marks_after(db, chart, entry.version)) {
    entry.marks = playtest::latest_marks(db, chart, kMostMarks);
  }
  entry.version = version;

  Json json = entry.summary.to_json(entry.marks);
  json["chart"] = chart;
  entry.rendered.json = dump(json) + "\n";
  entry.rendered.etag = sha256_hex(entry.rendered.json);
}

void SummaryCache::evict() {
  std::int64_t results = 0;
  for (const Entry& entry : entries_) results += entry.summary.result_count();
  while (entries_.size() > 1 &&
         (entries_.size() > kMostKeptSummaries || results > kMostKeptResults)) {
    results -= entries_.back().summary.result_count();
    entries_.pop_back();
  }
}

}  // namespace chartd::server
