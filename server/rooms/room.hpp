#pragma once

#include <optional>
#include <string>

#include "common/protocol/messages.hpp"
#include "server/rooms/member_list.hpp"
#include "server/runtime/room_limits.hpp"

namespace chartd::server {

inline constexpr const char* kMainRoom = "main";
/// In place of a chart's id: whichever is current.
inline constexpr const char* kCurrentChart = "current";

/// What a room needs to know of a chart.
struct RoomChart {
  std::string id;
  std::string series;
  std::optional<double> music_seconds;
  bool is_from_guest = false;  ///< it is current because a guest has uploaded it
};

/// What the host sets.
struct RoomOptions {
  std::optional<std::string> chart = kCurrentChart;  ///< an id, "current", or none
  bool locked = false;
  ReloadPolicy reload = ReloadPolicy::pause;
  SoundPolicy sound = SoundPolicy::everyone;

  bool operator==(const RoomOptions&) const = default;
};

/// What outlives a restart.
struct RoomRecord {
  std::string name;
  RoomOptions options;
  std::optional<std::string> loaded_chart;
  double position = 0;
  double rate = 1;
  std::optional<Loop> loop;
};

/// Who gives a command. The server itself has no name.
struct Actor {
  std::string name;
  bool is_host = false;
};

/// A chart, a timeline and members. It has no socket, and takes the time as an argument.
class Room {
 public:
  /// Starts paused where the record says. `chart` is the record's loaded chart, if still stored.
  Room(const RoomRecord& record, std::optional<RoomChart> chart, const std::string& epoch,
       const RoomLimits& limits);

  /// A refused command changes nothing.
  Outcome<> control(const RoomControl& control, const Actor& actor, ServerTime now);

  /// Another chart starts paused at 0. A revision of the loaded one keeps the position, rate and
  /// loop, and waits if the reload policy says so.
  void offer_chart(std::optional<RoomChart> chart, ServerTime now);
  /// As above, with no wait.
  void load_chart(std::optional<RoomChart> chart, ServerTime now);
  /// Lets go of a chart that has left the library.
  void forget_chart(const std::string& id, ServerTime now);

  /// Does what has become due: a ready check that is complete, a revision that waits.
  /// Call it after each change of members, and at each tick of the hub.
  void advance(ServerTime now);

  const std::string& name() const { return name_; }
  const Timeline& timeline() const { return timeline_; }
  /// The chart of the last segment.
  const std::optional<std::string>& chart_id() const { return timeline_.segments.back().chart; }
  Roster roster(std::size_t most_members) const;
  RoomRecord record(ServerTime now) const;

  RoomOptions options;
  MemberList members;

 private:
  struct ReadyCheck {
    RoomControl start;
    Actor by;
  };

  Outcome<> check_permission(const RoomControl& control, const Actor& actor) const;
  ServerTime next_instant(ServerTime now) const;
  void schedule(Segment segment, const Actor& by, ServerTime now);
  void switch_chart(std::optional<RoomChart> chart, ServerTime at, ServerTime now);
  bool is_revision(const std::optional<RoomChart>& chart) const;
  std::optional<ServerTime> reload_instant(ServerTime now) const;

  std::string name_;
  RoomLimits limits_;
  Timeline timeline_;
  std::optional<RoomChart> chart_;
  std::optional<RoomChart> pending_chart_;
  std::optional<ReadyCheck> ready_check_;
};

}  // namespace chartd::server
