#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace chartd {

/// The smallest sample that `percent` of them do not exceed; 0 if there are none.
inline double percentile(std::vector<double> samples, double percent) {
  if (samples.empty()) return 0;
  const double rank = std::ceil(percent / 100 * static_cast<double>(samples.size()));
  const auto chosen = samples.begin() + std::max<std::ptrdiff_t>(0, std::lround(rank) - 1);
  std::ranges::nth_element(samples, chosen);
  return *chosen;
}

}  // namespace chartd
