#pragma once

#include "server/http/site.hpp"
#include "server/rooms/room_hub.hpp"

namespace boost::asio {
class io_context;
}

namespace chartd::server {

/// Finishes the WebSocket handshake, and serves the client until it goes. Call it on the rooms
/// thread, which runs `context`.
void serve_room_socket(boost::asio::io_context& context, SocketHandover handover, RoomHub& hub,
                       const ServerClock& clock, const RoomLimits& limits);

}  // namespace chartd::server
