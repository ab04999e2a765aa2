#pragma once

#include <optional>

#include "common/protocol/errors.hpp"
#include "common/protocol/messages.hpp"
#include "server/runtime/room_limits.hpp"

// What play, pause, seek, rate and loop do to a timeline. The browser repeats these rules in
// client/web/src/room/playback_rules.ts, and tests/vectors/playback.json holds the two together.

namespace chartd::server {

/// Refuses a number that is negative, NaN or huge, and a loop that cannot be played.
Outcome<> check_control(const RoomControl& control, const Segment& last, const RoomLimits& limits);

/// The segment that goes on at `at` exactly as `last` would.
Segment continuation(const Segment& last, ServerTime at);

/// The segment that a checked command starts at `at`.
Segment apply_control(const Segment& last, ServerTime at, const RoomControl& control);

/// Puts a segment on music that ends at `stop_at`, with its position and loop inside it.
void fit_to_music(Segment& segment, std::optional<double> stop_at);

/// The segment that a new revision starts at `at`, with music that ends at `stop_at`.
Segment apply_revision(const Segment& last, ServerTime at, std::optional<double> stop_at);

/// The first time from `after` on at which the segment jumps back to its loop's start, if that is
/// within a day.
std::optional<ServerTime> next_wrap(const Segment& segment, ServerTime after);

}  // namespace chartd::server
