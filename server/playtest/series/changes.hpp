#pragma once

#include <cstdint>
#include <vector>

#include "server/playtest/series/series_tally.hpp"

// Where the shown revision differs from those that were played, and how players did there.

namespace chartd::server {

struct PassageTally {
  NoteTally sum;
  std::vector<std::int64_t> revisions;  ///< those that have results there, the oldest first
};

struct ChangedPassage {
  Passage passage;
  std::vector<std::uint32_t> lines;
  std::vector<std::size_t> notes;  ///< the shown revision's that differ, by position
  PassageTally before;             ///< of the earlier revisions that differ here
  PassageTally after;              ///< of the revisions that are here as the shown one is
};

/// The earlier revision that has the latest result, if there is one.
const RevisionTally* last_played_before(const SeriesTally& tally);

/// `base` counts as earlier, whatever its number. It may be null.
bool is_earlier(const RevisionTally& revision, const SeriesTally& tally, const RevisionTally* base);

/// The passage, or if all its notes were removed, one that reaches the notes next to it. Only they
/// can tell how it plays now.
Passage playable_passage(const SeriesTally& tally, Passage passage);

/// Compares the revisions in one passage. `notes` and `lines` differ from the newest earlier
/// revision that was played there, or from `base` if that differs there.
ChangedPassage compare_revisions(const SeriesTally& tally, const RevisionTally* base,
                                 Passage passage);

/// By position.
std::vector<ChangedPassage> changes_since(const SeriesTally& tally, const RevisionTally& base);

}  // namespace chartd::server
