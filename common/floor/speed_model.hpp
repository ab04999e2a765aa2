#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "common/chart/chart.hpp"

namespace chartd {

/// The px that one unit of floor (speed × seconds) takes on the canvas.
inline constexpr double kFloorUnitPx = 120;

/// How a speed event's easing shapes the speed. Players disagree; see docs/floor.md.
enum class SpeedModel { derivative, eased, per_beat, linear };

inline constexpr std::array kSpeedModels{SpeedModel::derivative, SpeedModel::eased,
                                         SpeedModel::per_beat, SpeedModel::linear};

/// A model that the user asked for, or none for `auto`.
using SpeedModelChoice = std::optional<SpeedModel>;

std::string_view to_string(SpeedModel model);
std::string_view to_string(SpeedModelChoice choice);

/// Reads "auto" or a model's name. The result is empty for any other text.
std::optional<SpeedModelChoice> parse_speed_model(std::string_view name);

/// The choice, else the default for the chart's version.
SpeedModel resolve_model(SpeedModelChoice choice, const Chart& chart);

/// As above, for a line, which may have a default of its own.
SpeedModel resolve_model(SpeedModelChoice choice, const Chart& chart, const Line& line);

}  // namespace chartd
