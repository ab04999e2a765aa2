#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client/lib/endpoint.hpp"
#include "common/protocol/messages.hpp"
#include "common/time/game_clock.hpp"

namespace chartd::client {

/// A thread for connections. Many sessions may share one.
class Network;
std::shared_ptr<Network> make_network();

struct JoinOptions {
  std::string room = "main";
  std::optional<std::string> name;  ///< without one, the session follows but is no member
  Role role = Role::player;
  std::string rejoin_key;            ///< to be the member that an earlier session was
  std::shared_ptr<Network> network;  ///< null for a thread of its own

  /// Called on the network's thread with each timeline as it arrives. It must not block.
  std::function<void(const Timeline& timeline, LocalTime arrived)> on_timeline;
};

/// One instant, on this device, on the server and in the song.
struct Moment {
  LocalTime local{};
  ServerTime server{};
  Micros error_bound{};  ///< of `server`
  std::optional<std::string> chart;
  Frame frame;
};

struct RoomState {
  bool connected = false;
  bool synced = false;  ///< the clock estimate is good enough to play
  Welcome identity;     ///< empty until the server has answered the hello
  Timeline timeline;
  Roster roster;
  Micros round_trip{};
  std::optional<Error> error;  ///< the last refusal or failure, until the next connection
};

/// A place in a room. It keeps the clock in sync, and reconnects with back-off as the same member.
/// While it is cut off, time runs on by the last timeline. Safe on any thread.
class RoomSession {
 public:
  /// Returns at once. Throws Error only for a bad address.
  explicit RoomSession(const Endpoint& endpoint, JoinOptions options = {});
  /// Leaves the room.
  ~RoomSession();
  RoomSession(const RoomSession&) = delete;
  RoomSession& operator=(const RoomSession&) = delete;

  /// Returns whether the clock is in sync. It throws the Error if the server refuses the session,
  /// or cannot be reached in that time.
  bool wait_until_synced(std::chrono::milliseconds timeout);

  /// Call once a frame: it drives the time service and the fixed step from the shared timeline.
  /// Empty until the server's clock is known, as just after a restart.
  std::optional<Moment> frame();
  TimeService time_service() const;

  RoomState state() const;

  /// Sets what the room sees of this member. The session adds the figures of its sync.
  void report(const Status& status);
  /// False while cut off: a command that came late would do harm. A refusal shows in state().
  bool control(const RoomControl& control);

 private:
  class Link;
  std::shared_ptr<Network> network_;
  std::shared_ptr<Link> link_;
};

}  // namespace chartd::client
