#pragma once

#include <string>

#include "common/base/language.hpp"
#include "common/time/timeline.hpp"

namespace chartd::cli {

/// Such as "Playing at 0:41.500, 0.25×, looping 0:40.000 to 0:48.000 (rate by host)".
Text describe_segment(const Segment& segment, ServerTime now);

/// For the reply to `GET /api/v1/rooms/ROOM`: the room, and its members with their sync.
std::string describe_room(const std::string& reply, Language language);

/// For the reply to `GET /api/v1/rooms`.
std::string describe_rooms(const std::string& reply, Language language);

}  // namespace chartd::cli
