#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace chartd::server {

/// A stretch of the music, in seconds. Both ends belong to it.
struct Passage {
  double start = 0;
  double end = 0;

  Passage widened(double seconds) const { return {.start = start - seconds, .end = end + seconds}; }
};

/// The items that lie in a passage. They must be sorted by `position_of`.
template <typename Items, typename PositionOf>
auto within(const Items& items, Passage passage, PositionOf position_of) {
  // A position that has gone through another revision's tempo is not exact.
  constexpr double kRoundingSeconds = 1e-4;
  const Passage wide = passage.widened(kRoundingSeconds);
  const auto first = std::ranges::lower_bound(items, wide.start, {}, position_of);
  return std::span(first, std::ranges::upper_bound(first, items.end(), wide.end, {}, position_of));
}

struct JoiningRule {
  double widest_gap = 0;  ///< parts that lie further apart are not joined
  double longest = 0;     ///< a longer passage is cut at a wide gap, if it has any gap
};

/// Joins parts into passages that do not overlap, in order.
std::vector<Passage> join_passages(std::vector<Passage> parts, const JoiningRule& rule);

}  // namespace chartd::server
