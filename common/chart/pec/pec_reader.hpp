#pragma once

#include <optional>
#include <string_view>

#include "common/chart/chart_reader.hpp"

namespace chartd {

/// A PEC file's first line is its offset in ms plus this.
inline constexpr double kPecOffsetBiasMs = 175;

/// Whether the text starts with a line of one number, and a PEC command follows somewhere.
bool starts_as_pec(std::string_view text);

/// As read_chart(), for PhiEditor's text in UTF-8.
std::optional<Chart> read_pec(std::string_view text, ChartReading& reading);

}  // namespace chartd
