#include "server/playtest/series/changes.hpp"

#include <algorithm>
#include <cmath>

namespace chartd::server {
namespace {

/// Changes that lie closer would share their run-up anyway.
constexpr JoiningRule kJoiningOfChanges{.widest_gap = 2, .longest = HUGE_VAL};
constexpr double kFarthestNeighbourSeconds = 2;

void describe_differences(ChangedPassage& changed, const RevisionTally& other) {
  for (const Placement::Difference& difference : other.differences_in(changed.passage)) {
    if (difference.line) changed.lines.push_back(*difference.line);
    if (difference.shown_note) changed.notes.push_back(*difference.shown_note);
  }
  std::ranges::sort(changed.lines);
  changed.lines.erase(std::ranges::unique(changed.lines).begin(), changed.lines.end());
}

}  // namespace

const RevisionTally* last_played_before(const SeriesTally& tally) {
  const RevisionTally* last = nullptr;
  for (const auto& [number, revision] : tally.revisions()) {
    const std::int64_t latest = last == nullptr ? 0 : last->last_played_at;
    if (number < tally.shown().number && revision.last_played_at > latest) last = &revision;
  }
  return last;
}

bool is_earlier(const RevisionTally& revision, const SeriesTally& tally,
                const RevisionTally* base) {
  return &revision == base || revision.chart.number < tally.shown().number;
}

Passage playable_passage(const SeriesTally& tally, Passage passage) {
  if (!tally.notes_in(passage).empty()) return passage;
  const Passage near = passage.widened(kFarthestNeighbourSeconds);
  const auto before = tally.notes_in({.start = near.start, .end = passage.start});
  const auto after = tally.notes_in({.start = passage.end, .end = near.end});
  const std::vector<NoteIndex::Entry>& notes = tally.notes().entries;
  return {.start = before.empty() ? passage.start : notes[before.back()].position,
          .end = after.empty() ? passage.end : notes[after.front()].position};
}

ChangedPassage compare_revisions(const SeriesTally& tally, const RevisionTally* base,
                                 Passage passage) {
  ChangedPassage changed{.passage = passage};
  const Passage counted = playable_passage(tally, passage);
  const RevisionTally* compared =
      base != nullptr && !base->differences_in(passage).empty() ? base : nullptr;
  for (const auto& [number, revision] : tally.revisions()) {
    const bool differs = !revision.differences_in(passage).empty();
    if (differs && !is_earlier(revision, tally, base)) continue;
    const NoteTally sum = revision.sum_in(counted);
    if (sum.attempts == 0) continue;
    PassageTally& side = differs ? changed.before : changed.after;
    side.sum += sum;
    side.revisions.insert(side.revisions.begin(), revision.chart.revision);
    if (differs && compared == nullptr) compared = &revision;
  }
  if (compared != nullptr) describe_differences(changed, *compared);
  return changed;
}

std::vector<ChangedPassage> changes_since(const SeriesTally& tally, const RevisionTally& base) {
  std::vector<Passage> parts;
  parts.reserve(base.placement.differences.size());
  for (const Placement::Difference& difference : base.placement.differences) {
    parts.push_back(difference.passage);
  }
  std::vector<ChangedPassage> changes;
  for (const Passage& passage : join_passages(std::move(parts), kJoiningOfChanges)) {
    changes.push_back(compare_revisions(tally, &base, passage));
    changes.back().passage = playable_passage(tally, passage);
  }
  return changes;
}

}  // namespace chartd::server
