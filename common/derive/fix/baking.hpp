#pragma once

#include <functional>

#include "common/chart/chart.hpp"
#include "common/floor/speed_model.hpp"

// Each replaces an event, from its start to `until`, by linear ones, which have seconds and no
// beats.

namespace chartd {

using EventSink = std::function<void(const Event&)>;

/// Each piece gains exactly the floor that the event does, so errors never add up. Inside a piece
/// the floor is within `max_error`.
void bake_speed(const Event& event, SpeedModel model, double until, double max_error,
                const EventSink& emit);

/// For any event but speed. The value stays within `max_error`.
void bake_value(const Event& event, double until, double max_error, const EventSink& emit);

}  // namespace chartd
