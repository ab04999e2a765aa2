#pragma once

#include <cstdint>

namespace chartd::server {

/// Each member's name is its setting's key.
struct RoomLimits {
  std::int64_t max_rooms = 64;
  std::int64_t max_room_members = 1000;
  double max_rate = 4;
  std::int64_t max_message_bytes = 64 * 1024;
  std::int64_t max_messages_per_second = 1000;
  std::int64_t max_music_seconds = 7200;  ///< a copy of the validator's; it bounds positions
};

}  // namespace chartd::server
