#include "server/playtest/series/series_tally.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/derive/diff/content_hash.hpp"

namespace chartd::server {
namespace {

/// A note that has moved further against the music was not played by ear, so the errors of its old
/// hits tell nothing about where it is now.
constexpr double kLargestShiftMs = 100.5;
/// Past this, a result's rate is not offered as a filter.
constexpr std::size_t kMostRates = 100;

bool have_same_music(const StoredChart& a, const StoredChart& b) {
  const auto hash_of_music = [](const StoredChart& chart) {
    return chart.description.music.value_or(NamedFile{}).sha256;
  };
  return hash_of_music(a) == hash_of_music(b);
}

template <typename Index, typename PositionOf>
std::vector<Index> order_by_position(std::size_t count, PositionOf position_of) {
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, position_of);
  return order;
}

}  // namespace

NoteTally RevisionTally::sum_in(Passage passage) const {
  const auto position_of = [this](std::uint32_t note) { return placement.places[note].position; };
  NoteTally sum;
  for (const std::uint32_t note : within(notes_by_position, passage, position_of)) {
    sum += by_note[note];
  }
  return sum;
}

std::span<const Placement::Difference> RevisionTally::differences_in(Passage passage) const {
  return within(placement.differences, passage, &Placement::Difference::position);
}

SeriesTally::SeriesTally(StoredChart shown, std::shared_ptr<const NoteIndex> notes,
                         PlaytestQuery query)
    : shown_(std::move(shown)),
      notes_(std::move(notes)),
      query_(std::move(query)),
      notes_by_position_(order_by_position<std::size_t>(
          notes_->entries.size(), [this](auto note) { return notes_->entries[note].position; })),
      by_note_(notes_->entries.size()),
      missed_by_(notes_->entries.size()) {}

RevisionTally& SeriesTally::add_revision(const StoredChart& chart,
                                         std::shared_ptr<const NoteIndex> notes) {
  const std::size_t count = notes->entries.size();
  Placement placement(*notes, *notes_);
  std::vector<std::uint32_t> order = order_by_position<std::uint32_t>(
      count, [&](auto note) { return placement.places[note].position; });
  RevisionTally revision{.chart = chart,
                         .notes = std::move(notes),
                         .placement = std::move(placement),
                         .has_shown_music = have_same_music(chart, shown_),
                         .notes_by_position = std::move(order),
                         .by_note = std::vector<NoteTally>(count)};
  return revisions_.emplace(chart.number, std::move(revision)).first->second;
}

RevisionTally* SeriesTally::find_revision(std::int64_t chart_number) {
  const auto found = revisions_.find(chart_number);
  return found == revisions_.end() ? nullptr : &found->second;
}

void SeriesTally::add(RevisionTally& revision, const NoteResult& result) {
  const NoteIndex::Entry* played = revision.notes->find(result.line, result.note);
  if (played == nullptr) return;
  revision.last_played_at = std::max(revision.last_played_at, result.recorded_at);
  const double rate = nominal_rate(result.rate);
  if (results_by_rate_.size() < kMostRates || results_by_rate_.contains(rate)) {
    ++results_by_rate_[rate];
  }
  Person* person = people_.meet(result, revision.chart.number);
  if (!query_.takes(result)) return;

  const std::size_t played_note = revision.notes->index_of(*played);
  ++revision.results;
  revision.by_note[played_note].add(result);
  if (revision.runs.insert(result.run).second) runs_.insert(result.run);
  const std::optional<std::uint32_t> note = revision.placement.places[played_note].same_note;
  if (!note) return;

  ++revision.carried;
  by_note_[*note].add(result);
  if (person == nullptr) return;
  person->tally.add(result, *played);
  std::vector<std::size_t>& missed_by = missed_by_[*note];
  if (result.breaks_combo() && std::ranges::count(missed_by, person->number) == 0) {
    missed_by.push_back(person->number);
  }
  if (is_timed_hit(result, *played)) {
    add_timed_hit(revision, result, *played, notes_->entries[*note], *person);
  }
}

// The hit keeps its place in the music. So once the offset is mended, old hits do not ask for the
// same change again.
void SeriesTally::add_timed_hit(const RevisionTally& revision, const NoteResult& result,
                                const NoteIndex::Entry& played, const NoteIndex::Entry& now,
                                Person& person) {
  const double shift_ms = (now.position - played.position) * 1000;
  if (!revision.has_shown_music || std::abs(shift_ms) > kLargestShiftMs) return;
  const double error_ms = std::round((*result.error_ms * result.rate - shift_ms) * 10) / 10;
  person.errors_of(result).add(now.position, error_ms);
  hits_.add({.hash = diff::hash_of(std::hash<std::string>()(result.run), revision.chart.revision,
                                   result.line, result.note),
             .position = now.position,
             .error_ms = error_ms,
             .person = person.number});
}

std::span<const std::size_t> SeriesTally::notes_in(Passage passage) const {
  return within(notes_by_position_, passage,
                [this](std::size_t note) { return notes_->entries[note].position; });
}

std::size_t SeriesTally::bytes() const {
  constexpr std::size_t kBytesOfAResult = 40;
  constexpr std::size_t kBytesOfANote = 48;
  std::size_t bytes = by_note_.size() * kBytesOfANote;
  for (const auto& [number, revision] : revisions_) {
    bytes += static_cast<std::size_t>(revision.carried) * kBytesOfAResult +
             (revision.by_note.size() + revision.placement.differences.size()) * kBytesOfANote;
  }
  return bytes;
}

std::pair<std::string, std::string> beats_of(Passage passage, const SeriesTally& tally) {
  const auto beat_at = [&tally](double position) {
    const std::span<const std::size_t> there = tally.notes_in({.start = position, .end = position});
    return there.empty() ? format_mark_beat(tally.notes().beat_at(position))
                         : format_beat(tally.notes().entries[there.front()].beat);
  };
  return {beat_at(passage.start), beat_at(passage.end)};
}

}  // namespace chartd::server
