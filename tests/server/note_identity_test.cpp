#include <gtest/gtest.h>

#include <map>
#include <set>

#include "common/derive/diff/fields.hpp"
#include "server/playtest/series/series_tally.hpp"
#include "tests/server/random_edits.hpp"
#include "tests/support/property.hpp"

namespace chartd::server {
namespace {

using test::EditedChart;

std::shared_ptr<const NoteIndex> cached_index(const Chart& chart) {
  return std::make_shared<const NoteIndex>(
      NoteIndex::from_bytes(NoteIndex(chart, chart.offset_seconds).to_bytes()));
}

std::vector<Chart> edited_revisions(EditedChart::Lines lines) {
  EditedChart edited(lines);
  std::vector<Chart> revisions{edited.chart()};
  for (int saves = test::any_int(1, 4); saves > 0; --saves) {
    for (int edits = test::any_int(1, 6); edits > 0; --edits) edited.edit();
    revisions.push_back(edited.chart());
  }
  return revisions;
}

/// Each note of each revision is missed once, by a player whose name says which note it is.
SeriesTally tally_of_one_miss_each(const std::vector<Chart>& revisions, const Chart& shown) {
  SeriesTally tally({}, cached_index(shown), {.scope = PlaytestQuery::Scope::series});
  std::int64_t number = 0;
  for (const Chart& chart : revisions) {
    RevisionTally& revision = tally.add_revision({.number = ++number}, cached_index(chart));
    for (const NoteIndex::Entry& entry : revision.notes->entries) {
      const std::uint32_t origin = chart.lines[entry.line].notes[entry.note].origin;
      tally.add(revision, {.run = "run",
                           .player = std::to_string(origin),
                           .line = entry.line,
                           .note = entry.note,
                           .grade = "miss"});
    }
  }
  return tally;
}

TEST(NoteIdentity, AfterRandomEditsANoteHasAllItsOwnResultsAndNoOthers) {
  test::check_property(300, [] {
    const std::vector<Chart> revisions = edited_revisions(EditedChart::Lines::distinct);
    const Chart& shown = revisions[test::any_int(0, static_cast<int>(revisions.size()) - 1)];
    const SeriesTally tally = tally_of_one_miss_each(revisions, shown);

    std::map<std::size_t, std::string> names;
    for (const Person* person : tally.people().all()) names[person->number] = person->name;
    std::map<std::uint32_t, int> times_played;
    for (const Chart& chart : revisions) {
      for (const Line& line : chart.lines) {
        for (const Note& note : line.notes) ++times_played[note.origin];
      }
    }
    for (std::size_t note = 0; note < tally.by_note().size(); ++note) {
      const NoteIndex::Entry& entry = tally.notes().entries[note];
      const std::uint32_t origin = shown.lines[entry.line].notes[entry.note].origin;
      RC_ASSERT(tally.missed_by(note).size() == 1U);
      RC_ASSERT(names.at(tally.missed_by(note)[0]) == std::to_string(origin));
      RC_ASSERT(tally.by_note()[note].misses == times_played.at(origin));
    }
  });
}

// Such lines lie on one another, so a player cannot tell on which of them a note is.
TEST(NoteIdentity, OnLinesThatAreAlikeAResultGoesOnlyToAnEqualNoteAndNoNoteGetsTwo) {
  int kept = 0;
  int carried = 0;
  test::check_property(300, [&] {
    const std::vector<Chart> revisions = edited_revisions(EditedChart::Lines::alike);
    const Chart& before = revisions[0];
    const Chart& after = revisions[1];
    const auto played = cached_index(before);
    const auto shown = cached_index(after);
    const Placement placement(*played, *shown);
    std::set<std::uint32_t> origins;
    for (const NoteIndex::Entry& entry : shown->entries) {
      origins.insert(after.lines[entry.line].notes[entry.note].origin);
    }
    std::set<std::uint32_t> taken;
    for (std::size_t note = 0; note < played->entries.size(); ++note) {
      const Note& old = before.lines[played->entries[note].line].notes[played->entries[note].note];
      kept += static_cast<int>(origins.count(old.origin));
      const auto same = placement.places[note].same_note;
      if (!same) continue;
      const Note& now = after.lines[shown->entries[*same].line].notes[shown->entries[*same].note];
      RC_ASSERT((diff::key_of(before, old) == diff::key_of(after, now)) == true);
      RC_ASSERT(taken.insert(*same).second);
      if (old.origin == now.origin) ++carried;
    }
  });
  EXPECT_GT(carried, 0.99 * kept);
}

}  // namespace
}  // namespace chartd::server
