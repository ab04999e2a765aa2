#pragma once

#include <optional>
#include <string>

#include "common/chart/chart_reader.hpp"

namespace chartd {

/// As read_chart(), for the game's own JSON (formatVersion 1, and 3 or 3473) in UTF-8.
/// A note's origin is its index in notesAbove or notesBelow.
std::optional<Chart> read_official(std::string& text, ChartReading& reading);

}  // namespace chartd
