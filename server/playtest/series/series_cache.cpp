#include "server/playtest/series/series_cache.hpp"

#include <algorithm>
#include <span>

#include "common/base/stop.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kMostKeptSeries = 16;
constexpr std::size_t kMostKeptBytes = std::size_t{128} << 20;

// Only the newest revisions count, and of a huge chart fewer.
constexpr std::size_t kMostCountedRevisions = 100;
constexpr std::size_t kMostCountedNotes = 2'000'000;

std::span<const playtest::PlayedChart> counted_among(std::span<const playtest::PlayedChart> played,
                                                     const NoteIndex& shown) {
  const std::size_t most = std::clamp(kMostCountedNotes / (shown.entries.size() + 1),
                                      std::size_t{2}, kMostCountedRevisions);
  return played.first(std::min(played.size(), most));
}

/// Results cannot be taken out of a tally, so it is of no use once one of its revisions has gone.
bool has_results_of_others(const SeriesTally& tally,
                           std::span<const playtest::PlayedChart> played) {
  const auto counted = counted_among(played, tally.notes());
  return std::ranges::any_of(tally.revisions(), [&](const auto& numbered) {
    const auto& [number, revision] = numbered;
    return revision.version > 0 && number != tally.shown().number &&
           std::ranges::count(counted, number, &playtest::PlayedChart::number) == 0;
  });
}

}  // namespace

const SeriesRecords* SeriesCache::records_for(Database& db, const SeriesRequest& request,
                                              const LoadNotes& load_notes,
                                              const std::stop_token& stop) {
  const StoredChart& shown = request.shown;
  std::vector<playtest::PlayedChart> played = request.query.played_charts(db, shown);
  // The number, since an id comes back when a removed chart is uploaded again.
  const auto kept = std::ranges::find_if(entries_, [&](const Entry& entry) {
    const SeriesTally& tally = entry.records.tally;
    return tally.shown().number == shown.number && tally.query() == request.query;
  });
  if (kept != entries_.end() && !has_results_of_others(kept->records.tally, played)) {
    entries_.splice(entries_.begin(), entries_, kept);
  } else {
    if (kept != entries_.end()) entries_.erase(kept);
    std::optional<NoteIndex> loaded = load_notes(shown.id);
    if (!loaded) return nullptr;
    const auto notes = std::make_shared<const NoteIndex>(std::move(*loaded));
    entries_.push_front({.records = {.tally = SeriesTally(shown, notes, request.query)},
                         .notes = {{shown.id, notes}}});
    evict();
  }
  entries_.front().records.played = std::move(played);
  add_revisions(db, request, load_notes);
  add_results(db, stop);
  read_feedback(db, load_notes);
  evict();
  return &entries_.front().records;
}

std::shared_ptr<const NoteIndex> SeriesCache::notes_of(const std::string& chart,
                                                       const LoadNotes& load_notes) {
  auto& known = entries_.front().notes;
  if (const auto found = known.find(chart); found != known.end()) return found->second;
  std::optional<NoteIndex> loaded = load_notes(chart);
  if (!loaded) return nullptr;
  return known[chart] = std::make_shared<const NoteIndex>(std::move(*loaded));
}

void SeriesCache::add_revisions(Database& db, const SeriesRequest& request,
                                const LoadNotes& load_notes) {
  SeriesRecords& records = entries_.front().records;
  const auto add = [&](std::int64_t number, const std::string& id) {
    if (records.tally.find_revision(number) != nullptr) return;
    const std::optional<StoredChart> chart = catalogue::find(db, id);
    if (!chart || chart->number != number) return;
    if (auto notes = notes_of(id, load_notes)) records.tally.add_revision(*chart, std::move(notes));
  };
  add(request.shown.number, request.shown.id);
  if (request.since) add(request.since->number, request.since->id);
  for (const playtest::PlayedChart& chart : counted_among(records.played, records.tally.notes())) {
    add(chart.number, chart.id);
  }
}

void SeriesCache::add_results(Database& db, const std::stop_token& stop) try {
  SeriesTally& tally = entries_.front().records.tally;
  for (const playtest::PlayedChart& chart : entries_.front().records.played) {
    RevisionTally* revision = tally.find_revision(chart.number);
    if (revision == nullptr || revision->version >= chart.version) continue;
    playtest::for_each_result(db, chart.id, {.after = revision->version, .up_to = chart.version},
                              [&](const NoteResult& result) {
                                throw_if_stopped(stop);
                                tally.add(*revision, result);
                              });
    revision->version = chart.version;
  }
} catch (...) {
  entries_.pop_front();  // it has only some of a revision's new results
  throw;
}

void SeriesCache::read_feedback(Database& db, const LoadNotes& load_notes) {
  Entry& entry = entries_.front();
  const StoredChart& shown = entry.records.tally.shown();
  const std::int64_t version = playtest::feedback_version(db, shown.series);
  if (entry.feedback_version == version) return;
  bool is_whole = true;
  entry.records.feedback = feedback_in(db, shown, [&](const std::string& chart) {
    const NoteIndex* notes = notes_of(chart, load_notes).get();
    if (notes == nullptr) is_whole = false;
    return notes;
  });
  entry.feedback_version = is_whole ? std::optional(version) : std::nullopt;
}

std::size_t SeriesCache::Entry::bytes() const {
  std::size_t sum = records.tally.bytes();
  for (const auto& [chart, index] : notes) {
    sum += std::span(index->entries).size_bytes() + std::span(index->outline.notes).size_bytes() +
           std::span(index->outline.event_samples).size_bytes();
  }
  return sum;
}

void SeriesCache::evict() {
  std::size_t bytes = 0;
  for (const Entry& entry : entries_) bytes += entry.bytes();
  while (entries_.size() > 1 && (entries_.size() > kMostKeptSeries || bytes > kMostKeptBytes)) {
    bytes -= entries_.back().bytes();
    entries_.pop_back();
  }
}

}  // namespace chartd::server
