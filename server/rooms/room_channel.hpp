#pragma once

#include <map>
#include <string>
#include <string_view>

#include "server/rooms/peer.hpp"
#include "server/rooms/room.hpp"
#include "server/rooms/tuning.hpp"
#include "server/runtime/token_bucket.hpp"

namespace chartd::server {

/// A room with its connections: takes their messages, and tells them of each change. For the
/// rooms' strand alone.
class RoomChannel {
 public:
  RoomChannel(Room room, const RoomLimits& limits) : room_(std::move(room)), limits_(limits) {}

  Room& room() { return room_; }
  const Room& room() const { return room_; }

  void attach(Peer& peer, bool is_host, ServerTime now);
  /// A member who has not left on purpose is listed as away. An unknown peer is ignored.
  void detach(Peer& peer, bool has_left, ServerTime now);
  void receive(Peer& peer, std::string_view text, ServerTime now);
  /// Counts traffic against the peer's allowance. False if it is used up: the peer is closed.
  bool charge(Peer& peer, std::size_t bytes, ServerTime now);

  /// Sends what has changed. Call it after touching room().
  void publish(ServerTime now);
  /// At each tick of the hub.
  void tick(ServerTime now);

  /// Gives each ready phone a turn, and tells all connections.
  Outcome<Tuning> start_tuning(ServerTime now);
  /// Tells each phone what came of its turn. A result for one that has left is dropped.
  Outcome<> finish_tuning(const TuningResults& results);

  void broadcast(const ServerMessage& message);
  /// Sends a last message to all, and closes them.
  void close_all(const ServerMessage& last_message, ServerTime now);
  void close_all(const Failure& reason, ServerTime now);

 private:
  /// What the room knows of one connection.
  struct Seat {
    bool is_host;
    TokenBucket messages;
    TokenBucket commands;
    Welcome identity;  ///< empty until its hello
    std::int64_t roster_version = -1;
  };

  Outcome<> act(Peer& peer, Seat& seat, const ClientMessage& message, ServerTime now);
  Outcome<> greet(Peer& peer, Seat& seat, Hello hello);
  void close_connections(ServerTime now);
  void publish_timeline();
  void publish_roster();
  const Outgoing& roster_message();

  Room room_;
  RoomLimits limits_;
  std::map<Peer*, Seat> seats_;
  std::int64_t published_sequence_ = 0;
  Roster published_flags_;
  std::int64_t roster_version_ = 0;
  std::int64_t encoded_version_ = -1;
  Outgoing encoded_roster_;
  bool has_new_figures_ = false;
  ServerTime figures_published_{};
  Peer* last_served_ = nullptr;
  std::optional<Tuning> tuning_;  ///< the latest, until its results have come
};

}  // namespace chartd::server
