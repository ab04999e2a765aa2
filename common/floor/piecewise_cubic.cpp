#include "common/floor/piecewise_cubic.hpp"

#include <algorithm>

namespace chartd {

void PiecewiseCubic::append(double start, const Cubic& cubic) {
  starts.push_back(start);
  cubics.push_back(cubic);
}

double PiecewiseCubic::at(double time) const {
  const auto i = std::upper_bound(starts.begin() + 1, starts.end(), time) - starts.begin() - 1;
  return evaluate(cubics[i], time - starts[i]);
}

}  // namespace chartd
