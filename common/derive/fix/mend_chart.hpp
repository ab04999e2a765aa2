#pragma once

#include <cstdint>
#include <stop_token>

#include "common/chart/chart.hpp"
#include "common/derive/fix/changes.hpp"
#include "common/findings/limits.hpp"
#include "common/floor/speed_model.hpp"

namespace chartd {

/// The origin of an event or a node that the file did not have.
inline constexpr std::uint32_t kNoOrigin = UINT32_MAX;

/// Rewrites a chart so that a player with Phira's habits shows what the model means: one tempo for
/// all lines, events from time 0 that do not overlap, and only linear speed events. Under any speed
/// model, each note is then within 0.5 px of where `model` put it.
/// Throws a Refusal past the limit on events, and Stopped once a stop is requested.
void mend_chart(Chart& chart, SpeedModelChoice model, const Limits& limits,
                const std::stop_token& stop, Changes& changes);

}  // namespace chartd
