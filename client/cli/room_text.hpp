#pragma once

#include <string>

#include "common/time/timeline.hpp"

namespace chartd::cli {

/// Such as "Playing at 0:41.500, 0.25×, looping 0:40.000 to 0:48.000 (rate by host)".
std::string describe_segment(const Segment& segment, ServerTime now);

/// For the JSON of `GET /api/v1/rooms/ROOM`: the room, and its members with their sync.
std::string describe_room(const std::string& json);

/// For the JSON of `GET /api/v1/rooms`.
std::string describe_rooms(const std::string& json);

}  // namespace chartd::cli
