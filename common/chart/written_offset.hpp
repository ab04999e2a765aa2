#pragma once

#include "common/chart/chart.hpp"
#include "common/chart/pec/pec_reader.hpp"

namespace chartd {

/// The number that a chart of this format has in its file, for an offset of its own.
constexpr double written_offset(ChartFormat format, double offset_ms) {
  if (format == ChartFormat::official) return offset_ms / 1000;
  return format == ChartFormat::pec ? offset_ms + kPecOffsetBiasMs : offset_ms;
}

}  // namespace chartd
