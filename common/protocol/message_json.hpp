#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/base/json_fields.hpp"
#include "common/protocol/messages.hpp"

// The parts of the messages' JSON that both directions, and the HTTP routes, share.

namespace chartd {

/// Each in the order of its enum.
inline constexpr std::array<std::string_view, 2> kRoleNames{"player", "spectator"};
inline constexpr std::array<std::string_view, 4> kStateNames{"loading", "ready", "playing", "away"};
inline constexpr std::array<std::string_view, 3> kReloadNames{"now", "pause", "manual"};
inline constexpr std::array<std::string_view, 8> kActionNames{
    "play", "pause", "seek", "rate", "loop", "ready_check", "start", "reload"};

template <typename Enum, std::size_t N>
Enum read_enum(const Fields& fields, const char* key,
               const std::array<std::string_view, N>& names) {
  const auto found = std::ranges::find(names, fields.has(key) ? fields.text(key) : "");
  if (found == names.end()) throw BadField(key, fmt::format("one of {}", fmt::join(names, ", ")));
  return static_cast<Enum>(found - names.begin());
}

Json status_json(const Status& status);
Status read_status(const Fields& fields);

Json timeline_json(const Timeline& timeline);
Timeline read_timeline(const Fields& fields);

/// Without a `type`.
Json roster_json(const Roster& roster);
Roster read_roster(const Fields& fields);

}  // namespace chartd
