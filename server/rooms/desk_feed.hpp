#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/rooms/peer.hpp"

namespace chartd::server {

/// Pushes to the host's desks what only the host may know, in whichever room they are. For the
/// rooms' strand alone.
class DeskFeed {
 public:
  /// The desk gets the last `sources` message at once, and is forgotten when it has gone.
  void subscribe(const std::weak_ptr<Peer>& desk);

  /// Sends a `sources` message.
  void publish_sources(std::string message);
  /// Says that GET /api/v1/server is worth reading again.
  void announce_server();

 private:
  void broadcast(const Outgoing& message);

  std::vector<std::weak_ptr<Peer>> desks_;
  std::optional<Outgoing> sources_;
};

}  // namespace chartd::server
