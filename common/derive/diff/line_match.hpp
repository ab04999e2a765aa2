#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/derive/diff/chart_outline.hpp"

namespace chartd {

/// Which lines of two revisions are the same line. docs/matching.md gives the method.
struct LineMatch {
  /// By earlier line: its number in the later revision, unless it was removed.
  std::vector<std::optional<std::uint32_t>> later;
  /// By later line: its number in the earlier revision, unless it was added.
  std::vector<std::optional<std::uint32_t>> earlier;
  /// By earlier line: false if the two are so unlike that one may have replaced the other.
  std::vector<bool> is_sure;
};

LineMatch match_lines(const ChartOutline& before, const ChartOutline& after);

/// For each of `before.notes`, the index of the same note in `after.notes`, if it is there. It is
/// the same if its line is, and no field differs. On a line that is not sure, its approach must be
/// the same too.
std::vector<std::optional<std::uint32_t>> match_notes(const ChartOutline& before,
                                                      const ChartOutline& after,
                                                      const LineMatch& lines);

}  // namespace chartd
