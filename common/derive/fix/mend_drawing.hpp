#pragma once

#include "common/chart/chart.hpp"
#include "common/derive/fix/changes.hpp"

namespace chartd {

/// Mends what Phira would draw otherwise than RPE does, as far as the line alone tells.
/// New events have seconds and no beats.
void mend_drawing(Line& line, const TempoMap& tempo, Changes& changes);

/// Whether noteUniformScale brings Phira closer to RPE: it makes sizeControl scale both axes, but
/// also stretches every note whose size is not 1.
bool gains_from_uniform_scale(const Chart& chart);

}  // namespace chartd
