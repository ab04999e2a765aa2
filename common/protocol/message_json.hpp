#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "common/base/json_fields.hpp"
#include "common/protocol/errors.hpp"
#include "common/protocol/messages.hpp"

// The parts of the messages' JSON that both directions, and the HTTP routes, share.

namespace chartd {

/// Each in the order of its enum.
inline constexpr std::array<std::string_view, 2> kRoleNames{"player", "spectator"};
inline constexpr std::array<std::string_view, 4> kStateNames{"loading", "ready", "playing", "away"};
inline constexpr std::array<std::string_view, 3> kReloadNames{"now", "pause", "manual"};
inline constexpr std::array<std::string_view, 2> kSoundNames{"everyone", "host"};
inline constexpr std::array<std::string_view, 3> kTuningStateNames{"untuned", "tuned", "unheard"};
inline constexpr std::array<std::string_view, 8> kActionNames{
    "play", "pause", "seek", "rate", "loop", "ready_check", "start", "reload"};

template <typename Enum, std::size_t N>
Enum read_enum(const Fields& fields, const char* key,
               const std::array<std::string_view, N>& names) {
  const auto found = std::ranges::find(names, fields.has(key) ? fields.text(key) : "");
  if (found == names.end()) {
    const std::string choices = fmt::to_string(fmt::join(names, ", "));
    throw BadField(key, say("one of {}", " {} 之一", choices));
  }
  return static_cast<Enum>(found - names.begin());
}

/// decode_client_message() and decode_control(), with the error in both languages.
Outcome<ClientMessage> parse_client_message(std::string_view text);
Outcome<RoomControl> parse_control(std::string_view text);

/// For the installed functions, whose errors are in English.
template <typename Value>
Result<Value> in_english(Outcome<Value> outcome) {
  if (outcome) return std::move(*outcome);
  return tl::unexpected(to_api_error(outcome.error(), Language::english));
}

Json status_json(const Status& status);
Status read_status(const Fields& fields);

Json timeline_json(const Timeline& timeline);
Timeline read_timeline(const Fields& fields);

/// Without a `type`.
Json roster_json(const Roster& roster);
Roster read_roster(const Fields& fields);

}  // namespace chartd
