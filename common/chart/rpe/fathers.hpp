#pragma once

#include <span>

#include "common/chart/chart_reader.hpp"

namespace chartd {

inline constexpr int kNoFather = -1;

/// Sets each line's father from the number in the file. A father that does not
/// exist is reported and left out, and so is one link of each cycle.
void link_fathers(Chart& chart, std::span<const int> fathers, ChartReading& reading);

}  // namespace chartd
