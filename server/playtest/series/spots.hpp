#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/check/report.hpp"
#include "server/playtest/feedback.hpp"
#include "server/playtest/series/changes.hpp"

namespace chartd::server {

/// A passage that gives players trouble, with all that is known about it. Notes are indexes into
/// the shown revision's entries.
struct Spot {
  Passage passage;
  double severity = 0;      ///< about the number of notes that everyone misses
  bool has_misses = false;  ///< enough of them to make it a spot
  bool has_open_marks = false;
  NoteTally sum;
  std::vector<std::size_t> hardest;
  std::vector<std::uint32_t> lines;
  std::vector<std::size_t> missed_by;  ///< the numbers of people, each once
  std::optional<double> lean_ms;
  std::vector<const PlacedMark*> marks;
  std::vector<const ReportedFinding*> findings;  ///< the most severe first
  std::optional<ChangedPassage> change;
};

struct SpotSources {
  const SeriesTally& tally;
  const RevisionTally* base;  ///< the revision that changes are counted from; it may be null
  const std::vector<const PlacedMark*>& marks;
  const std::vector<const ReportedFinding*>& findings;
};

/// The worst first. They refer to the marks and findings. docs/matching.md gives the method.
std::vector<Spot> trouble_spots(const SpotSources& sources);

}  // namespace chartd::server
