#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/lib/room_session.hpp"
#include "common/time/synced_clock.hpp"

namespace chartd::client {

/// A client's side of the room protocol, with no socket and no clock of its own.
class RoomFollower {
 public:
  explicit RoomFollower(const JoinOptions& options);

  void connected(LocalTime now);
  /// Returns how long to wait before the next try. `jitter`, from 0 to 1, spreads out the clients
  /// that one fault has cut off together.
  Micros disconnected(const Error& reason, double jitter);

  void receive(const ServerMessage& message, LocalTime now);
  void report(const Status& status);

  /// The messages that are due, in order.
  std::vector<ClientMessage> take_due(LocalTime now);
  /// When take_due() has more.
  LocalTime next_due() const { return next_probe_; }
  /// Whether the connection has been silent for so long that it is better to make a new one.
  bool is_stalled(LocalTime now) const;

  std::optional<Moment> frame(LocalTime now);
  const RoomState& state() const { return state_; }
  const TimeService& time_service() const { return game_.time(); }

 private:
  void take_timeline(const Timeline& timeline, LocalTime now);

  std::optional<Hello> hello_;
  Status status_{.state = MemberState::loading};
  RoomState state_;
  SyncedClock clock_;
  GameClock game_;
  std::optional<ServerTime> shown_;
  LocalTime next_probe_{};
  LocalTime next_status_{};
  LocalTime last_heard_{};
  std::int64_t probes_ = 0;
  int failures_ = 0;
  bool must_greet_ = false;
};

}  // namespace chartd::client
