#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/scene/line_pose.hpp"

namespace chartd {

/// canvas_pose() for many queries, in time that grows only in proportion to the chart.
///
/// Under a long chain of fathers it caches poses for as long as they hold. Many moving fathers,
/// each with notes at other times, would still take quadratic time, so that work has a budget.
class PoseFinder {
 public:
  explicit PoseFinder(const Chart& chart);

  /// Empty only under a long chain, once the budget is spent.
  std::optional<Pose> at(std::size_t line, double time);

  /// The first line for which at() has been empty.
  std::optional<std::size_t> first_refused() const { return first_refused_; }

 private:
  /// A pose that holds for from ≤ time < until.
  struct CachedPose {
    Pose pose;
    double from = 0;
    double until = 0;
  };

  void cache_pose(std::size_t line, double time);

  const Chart& chart_;
  std::vector<std::uint32_t> ancestors_;
  std::vector<CachedPose> cache_;
  std::vector<std::size_t> chain_;
  std::int64_t budget_;
  std::optional<std::size_t> first_refused_;
};

}  // namespace chartd
