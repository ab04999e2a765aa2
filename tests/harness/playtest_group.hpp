#pragma once

#include <list>
#include <memory>
#include <vector>

#include "client/lib/room_session.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/faulty_proxy.hpp"

namespace chartd::test {

/// Real clients in the room main, in sync once this is made.
class PlaytestGroup {
 public:
  /// With a profile, each has a FaultyProxy of its own.
  PlaytestGroup(const Daemon& daemon, int count, const NetworkProfile* profile = nullptr,
                std::uint64_t seed = 1);

  /// Gives the command, and waits until it is in force on every client. Returns its segment.
  Segment command(const RoomControl& control);

  /// A frame of each client.
  std::vector<client::Moment> moments();

  struct Player {
    Player(const Daemon& daemon, const NetworkProfile* profile, std::uint64_t seed);

    std::atomic<LocalTime> last_timeline{};  ///< when it arrived
    std::unique_ptr<FaultyProxy> proxy;
    client::RoomSession session;
  };
  std::list<Player> players;

 private:
  const Daemon& daemon_;
};

}  // namespace chartd::test
