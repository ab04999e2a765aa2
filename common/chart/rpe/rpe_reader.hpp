#pragma once

#include <optional>
#include <string>

#include "common/chart/chart_reader.hpp"

namespace chartd {

/// As read_chart(), for RPE's JSON in UTF-8.
std::optional<Chart> read_rpe(std::string& text, ChartReading& reading);

}  // namespace chartd
