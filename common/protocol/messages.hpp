#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/protocol/api_error.hpp"
#include "common/time/timeline.hpp"

// The messages of a room's WebSocket. docs/protocol.md gives their JSON.

namespace chartd {

enum class Role { player, spectator };
enum class MemberState { loading, ready, playing, away };

/// When a running room takes a new revision of its chart.
enum class ReloadPolicy { now, pause, manual };

/// Who plays a room's music aloud.
enum class SoundPolicy { everyone, host };

/// Whether a device's sound offset was found by the host's microphone.
enum class TuningState { untuned, tuned, unheard };

enum class Action { play, pause, seek, rate, loop, ready_check, start, reload };

std::string_view to_string(Role role);
std::string_view to_string(MemberState state);
std::string_view to_string(ReloadPolicy policy);
std::string_view to_string(SoundPolicy policy);
std::string_view to_string(TuningState state);
std::string_view to_string(Action action);
std::optional<ReloadPolicy> parse_reload_policy(std::string_view name);
std::optional<SoundPolicy> parse_sound_policy(std::string_view name);

struct Ping {
  std::int64_t id = 0;
  LocalTime sent{};
};

struct RoomControl {
  Action action = Action::pause;
  double position = 0;           ///< seek
  double rate = 1;               ///< rate
  std::optional<Loop> loop;      ///< loop; none ends it
  std::optional<double> run_up;  ///< play, ready_check and start: seconds of the music to go back
};

struct Hello {
  std::string name;
  Role role = Role::player;
  std::string rejoin_key;  ///< from an earlier Welcome, or empty
};

/// A member's report on itself. What is left out stays as it was.
struct Status {
  std::optional<MemberState> state;
  std::optional<std::string> chart;  ///< the chart that the state is about
  std::optional<Micros> round_trip;
  std::optional<Micros> error_bound;
  std::optional<std::int64_t> score;
  std::optional<std::int64_t> combo;
  std::optional<TuningState> tuning;  ///< only from a player that can take part in a tuning
};

using ClientMessage = std::variant<Ping, RoomControl, Hello, Status>;

struct Pong {
  Ping ping;
  ServerTime received{};
  ServerTime sent{};
};

struct Welcome {
  std::string member;
  std::string rejoin_key;
};

struct Member {
  std::string id;
  std::string name;
  Role role = Role::player;
  bool connected = true;
  Status status{.state = MemberState::loading};
  bool is_host = false;  ///< it joined with the host's rights, whatever its name says
};

/// A room, but for its timeline.
struct Roster {
  std::vector<Member> members;  ///< in the order of joining; in a crowd, only the first ones
  std::int64_t member_count = 0;
  bool locked = false;
  bool ready_check = false;  ///< the room starts once every player is ready
  Micros lead{};
  ReloadPolicy reload = ReloadPolicy::pause;
  std::optional<std::string> pending_chart;  ///< a revision that waits for `reload`
  SoundPolicy sound = SoundPolicy::everyone;
};

/// The library has changed, and is worth reading again.
struct LibraryChanged {
  std::optional<std::string> current;
};

/// The server is about to stop.
struct Closing {};

/// A type that this version does not know, or one that is only for a player with a speaker.
struct UnknownMessage {};

using ServerMessage = std::variant<UnknownMessage, Pong, Timeline, Welcome, Roster, LibraryChanged,
                                   Closing, ApiError>;

std::string encode(const ClientMessage& message);
std::string encode(const ServerMessage& message);

/// The error names the field that is wrong.
Result<ClientMessage> decode_client_message(std::string_view text);
Result<ServerMessage> decode_server_message(std::string_view text);
/// The body of `POST …/control`, which needs no `type`.
Result<RoomControl> decode_control(std::string_view text);

}  // namespace chartd
