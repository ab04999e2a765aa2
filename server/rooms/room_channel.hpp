#pragma once

#include <map>
#include <string>
#include <string_view>

#include "server/rooms/outbox.hpp"
#include "server/rooms/room.hpp"
#include "server/runtime/token_bucket.hpp"

namespace chartd::server {

/// One client's connection. Neither call may call back into the channel.
class Peer {
 public:
  enum class CloseCode { going_away = 1001, policy = 1008 };

  virtual ~Peer() = default;
  virtual void send(Outgoing message) = 0;
  /// Closes after what is queued. Nothing more is read.
  virtual void close(CloseCode code) = 0;
};

/// A room with its connections: takes their messages, and tells them of each change.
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
  /// Every 50 ms.
  void tick(ServerTime now);

  void broadcast(const ServerMessage& message);
  /// Sends a last message to all, and closes them.
  void close_all(const ServerMessage& farewell, ServerTime now);

 private:
  struct Seat {
    bool is_host;
    TokenBucket messages;
    TokenBucket commands;
    Welcome identity;  ///< empty until its hello
    std::int64_t roster_version = -1;
  };

  Result<> act(Peer& peer, Seat& seat, const ClientMessage& message, ServerTime now);
  Result<> greet(Peer& peer, Seat& seat, Hello hello);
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
};

}  // namespace chartd::server
