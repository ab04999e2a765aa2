#pragma once

#include <string>

#include "server/http/upgraded_connection.hpp"
#include "server/rooms/desk_feed.hpp"
#include "server/rooms/room_hub.hpp"
#include "server/runtime/server_clock.hpp"

namespace chartd::server {

/// What a room's WebSocket works with.
struct RoomService {
  RoomHub& hub;
  DeskFeed& desks;
  const ServerClock& clock;
  const RoomLimits& limits;
};

/// Who enters which room.
struct RoomEntry {
  std::string room;
  bool is_host = false;
  bool is_desk = false;  ///< the host's, and wants the DeskFeed
};

/// Finishes the WebSocket handshake, and serves the client until it goes. Call it on the rooms'
/// strand.
void serve_room_socket(UpgradedConnection connection, const RoomEntry& entry,
                       const RoomService& service);

}  // namespace chartd::server
