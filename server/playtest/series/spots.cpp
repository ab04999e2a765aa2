#include "server/playtest/series/spots.hpp"

#include <algorithm>
#include <cmath>

#include "server/playtest/series/lean.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kMostSpots = 50;
constexpr std::size_t kMostNotesOfASpot = 5;
constexpr std::size_t kMostLinesOfASpot = 10;
constexpr JoiningRule kJoiningOfTrouble{.widest_gap = 1.5, .longest = 10};
/// A note that is missed less often makes no spot.
constexpr double kLeastMissRate = 0.1;
/// A player taps the flag after the place that is meant.
constexpr double kMarkDelaySeconds = 1;
/// How near a resolved mark, a finding or a change must be, to join a spot.
constexpr double kReachSeconds = 1;

// What each adds to a spot's severity. A note that everyone misses adds nearly 1.
constexpr double kSeverityOfAMark = 0.5;
constexpr double kSeverityOfALeanMs = 0.02;
constexpr double kShareOfLostMisses = 0.5;

struct Trouble {
  enum class Kind { missed_note, lost_note, lean, mark };

  Kind kind = Kind::missed_note;
  Passage passage;
  double severity = 0;
  double lean_ms = 0;

  double position() const { return passage.start; }
};

bool is_missed_often(const NoteTally& tally) {
  return tally.misses > 0 && tally.misses >= kLeastMissRate * tally.attempts;
}

void add_missed_notes(std::vector<Trouble>& troubles, const SeriesTally& tally) {
  for (std::size_t note = 0; note < tally.by_note().size(); ++note) {
    if (!is_missed_often(tally.by_note()[note])) continue;
    const NoteIndex::Entry& entry = tally.notes().entries[note];
    troubles.push_back({.kind = Trouble::Kind::missed_note,
                        .passage = {.start = entry.position, .end = entry.end_position},
                        .severity = tally.by_note()[note].hardness()});
  }
}

/// With the changes near it, among which may be the note that took its place.
Passage with_successors(Passage lost, const RevisionTally& revision) {
  const auto near = revision.differences_in(lost.widened(kReachSeconds));
  return {.start = std::min(lost.start, near.front().position()),
          .end = std::max(lost.end, near.back().passage.end)};
}

/// A missed note that was changed stays a spot, to show whether that helped. It goes once its
/// revision is not the base, and a newer one has been played there.
void add_lost_notes(std::vector<Trouble>& troubles, const SeriesTally& tally,
                    const RevisionTally* base) {
  std::vector<const RevisionTally*> newer;
  const auto was_played_since = [&](Passage passage) {
    const Passage playable = playable_passage(tally, passage);
    return std::ranges::any_of(
        newer, [&](const RevisionTally* other) { return other->sum_in(playable).attempts > 0; });
  };
  for (const auto& [number, revision] : tally.revisions()) {
    for (const Placement::Difference& difference : revision.placement.differences) {
      if (!difference.lost_note || !is_earlier(revision, tally, base)) continue;
      const NoteTally& lost = revision.by_note[*difference.lost_note];
      if (!is_missed_often(lost)) continue;
      const Passage passage = with_successors(difference.passage, revision);
      if (&revision != base && was_played_since(passage)) continue;
      troubles.push_back({.kind = Trouble::Kind::lost_note,
                          .passage = passage,
                          .severity = kShareOfLostMisses * lost.hardness()});
    }
    newer.push_back(&revision);
  }
}

/// By position.
std::vector<Trouble> troubles_in(const SpotSources& sources) {
  std::vector<Trouble> troubles;
  add_missed_notes(troubles, sources.tally);
  add_lost_notes(troubles, sources.tally, sources.base);
  for (const Lean& lean : leans_of(sources.tally)) {
    troubles.push_back({.kind = Trouble::Kind::lean,
                        .passage = lean.passage,
                        .severity = kSeverityOfALeanMs * std::abs(lean.error_ms),
                        .lean_ms = lean.error_ms});
  }
  for (const PlacedMark* placed : sources.marks) {
    if (placed->mark.resolved_at) continue;
    const double position = placed->mark.position;
    const double delay = placed->mark.by_host ? 0 : kMarkDelaySeconds;
    troubles.push_back(
        {.kind = Trouble::Kind::mark,
         .passage = {.start = std::clamp(0.0, position - delay, position), .end = position},
         .severity = kSeverityOfAMark});
  }
  std::ranges::stable_sort(troubles, {}, &Trouble::position);
  return troubles;
}

/// By position, with only what the troubles themselves tell.
std::vector<Spot> spots_of(const std::vector<Trouble>& troubles) {
  std::vector<Passage> parts;
  parts.reserve(troubles.size());
  for (const Trouble& trouble : troubles) parts.push_back(trouble.passage);
  std::vector<Spot> spots;
  auto trouble = troubles.begin();
  for (const Passage& passage : join_passages(std::move(parts), kJoiningOfTrouble)) {
    Spot& spot = spots.emplace_back(Spot{.passage = passage});
    for (; trouble != troubles.end() && trouble->position() <= passage.end; ++trouble) {
      spot.severity += trouble->severity;
      if (trouble->kind == Trouble::Kind::missed_note) spot.has_misses = true;
      if (trouble->kind == Trouble::Kind::mark) spot.has_open_marks = true;
      if (std::abs(trouble->lean_ms) > std::abs(spot.lean_ms.value_or(0))) {
        spot.lean_ms = trouble->lean_ms;
      }
    }
  }
  return spots;
}

/// Null if none is within reach. The spots are by position.
Spot* nearest_spot(std::vector<Spot>& spots, double position) {
  const auto next = std::ranges::upper_bound(spots, position, {},
                                             [](const Spot& spot) { return spot.passage.start; });
  const double to_next = next == spots.end() ? HUGE_VAL : next->passage.start - position;
  const double to_last = next == spots.begin() ? HUGE_VAL : position - (next - 1)->passage.end;
  if (std::min(to_last, to_next) > kReachSeconds) return nullptr;
  return to_last <= to_next ? &*(next - 1) : &*next;
}

void attach_marks_and_findings(std::vector<Spot>& spots, const SpotSources& sources) {
  for (const PlacedMark* placed : sources.marks) {
    if (Spot* spot = nearest_spot(spots, placed->mark.position)) spot->marks.push_back(placed);
  }
  for (const ReportedFinding* finding : sources.findings) {
    if (!finding->music_time) continue;
    if (Spot* spot = nearest_spot(spots, *finding->music_time)) spot->findings.push_back(finding);
  }
}

void add_line(Spot& spot, std::uint32_t line) {
  if (spot.lines.size() < kMostLinesOfASpot && std::ranges::count(spot.lines, line) == 0) {
    spot.lines.push_back(line);
  }
}

void describe_spot(Spot& spot, const SpotSources& sources) {
  const SeriesTally& tally = sources.tally;
  const std::span<const std::size_t> notes = tally.notes_in(spot.passage);
  std::vector<bool> has_missed(tally.people().count());
  for (const std::size_t note : notes) {
    spot.sum += tally.by_note()[note];
    for (const std::size_t person : tally.missed_by(note)) has_missed[person] = true;
  }
  for (std::size_t person = 0; person < has_missed.size(); ++person) {
    if (has_missed[person]) spot.missed_by.push_back(person);
  }
  spot.hardest = hardest_notes({notes.begin(), notes.end()}, kMostNotesOfASpot, tally.by_note(),
                               tally.notes());
  ChangedPassage change = compare_revisions(tally, sources.base, spot.passage);
  if (change.before.sum.attempts > 0) spot.change = std::move(change);

  const std::vector<NoteIndex::Entry>& entries = tally.notes().entries;
  for (const std::size_t note : spot.hardest) add_line(spot, entries[note].line);
  for (const std::size_t note : notes) {
    if (tally.by_note()[note].misses > 0) add_line(spot, entries[note].line);
  }
  if (spot.change) {
    for (const std::uint32_t line : spot.change->lines) add_line(spot, line);
  }
  if (!spot.lines.empty()) return;
  for (const std::size_t note : notes) add_line(spot, entries[note].line);
}

}  // namespace

std::vector<Spot> trouble_spots(const SpotSources& sources) {
  std::vector<Spot> spots = spots_of(troubles_in(sources));
  attach_marks_and_findings(spots, sources);
  std::ranges::stable_sort(spots, std::greater(), &Spot::severity);
  spots.resize(std::min(spots.size(), kMostSpots));
  for (Spot& spot : spots) describe_spot(spot, sources);
  return spots;
}

}  // namespace chartd::server
