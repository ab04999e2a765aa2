#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/lib/room_session.hpp"
#include "common/time/synced_clock.hpp"

namespace chartd::client {

/// A client's side of the room protocol, with no socket and no clock of its own. It is the twin of
/// client/web/src/room/room_follower.ts, and tests/vectors/room_follower.json holds the two
/// together. It has no lock: one thread at a time may use it.
class RoomFollower {
 public:
  explicit RoomFollower(const JoinOptions& options);

  void connected(LocalTime now);
  /// Returns how long to wait before the next try. `jitter`, from 0 to 1, spreads out the clients
  /// that one fault has cut off together.
  Micros disconnected(const Error& reason, double jitter);

  void receive(const ServerMessage& message, LocalTime now);
  /// A change of state or chart is due at once, and the rest within a second.
  void report(const Status& status);

  /// The messages that are due, in order.
  std::vector<ClientMessage> take_due(LocalTime now);
  /// When to call take_due() again.
  LocalTime next_due() const { return next_ping_; }
  /// Whether the connection has been silent for so long that it is better to make a new one.
  bool is_stalled(LocalTime now) const;

  std::optional<Moment> frame(LocalTime now);
  const RoomState& state() const { return state_; }
  const TimeService& time_service() const { return game_.time(); }

 private:
  void take_pong(const Pong& pong, LocalTime now);
  void take_timeline(const Timeline& timeline, LocalTime now);
  void take_refusal(const ApiError& refusal);

  std::optional<Hello> hello_;
  bool is_hello_due_ = false;
  Status status_{.state = MemberState::loading};
  /// Empty while the server does not count this connection as a member.
  std::optional<LocalTime> next_status_;
  RoomState state_;
  SyncedClock clock_;
  GameClock game_;
  std::optional<ServerTime> shown_;  ///< the server's time in the last frame
  LocalTime next_ping_{};
  std::int64_t last_ping_id_ = 0;
  LocalTime last_heard_{};
  int unanswered_pings_ = 0;
  Micros retry_ceiling_;
};

}  // namespace chartd::client
