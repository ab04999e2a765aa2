#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "common/chart/chart.hpp"
#include "common/floor/speed_model.hpp"

namespace chartd {

/// An SVG with the speed and the floor over time of each of `lines`, and their notes. Other speed
/// models than the one in use are drawn dashed, where they differ from it.
std::string floor_plot_svg(const Chart& chart, SpeedModelChoice model,
                           std::span<const std::size_t> lines);

}  // namespace chartd
