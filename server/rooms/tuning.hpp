#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/protocol/errors.hpp"
#include "server/rooms/room.hpp"

// Tuning by microphone. The server only hands out the turns, and passes on what the host has heard.
// These messages are not in ServerMessage: a new alternative would break a released visitor.

namespace chartd::server {

/// When one device's two sweeps are to be heard.
struct TuningTurn {
  std::optional<std::string> member;  ///< none for the host's own speaker
  ServerTime rising{};
  ServerTime falling{};
};

struct Tuning {
  std::int64_t id = 0;
  std::vector<TuningTurn> turns;  ///< in order; the first and the last are the host's
};

enum class TuningOutcome { tuned, unheard, noisy, echo, unsteady, cancelled };

struct TuningResult {
  std::string member;
  TuningOutcome outcome = TuningOutcome::cancelled;
  std::optional<Micros> offset;  ///< only if tuned: how much later than the host's it was heard
};

struct TuningResults {
  std::int64_t id = 0;
  std::vector<TuningResult> results;
};

/// The turns of the ready phones. `unfinished` is an earlier tuning whose results have not come.
Outcome<Tuning> plan_tuning(const Room& room, const std::optional<Tuning>& unfinished,
                            ServerTime now);

/// A result for each member who had a turn and is still there.
std::vector<TuningResult> results_due(const Room& room, const Tuning& tuning,
                                      const TuningResults& heard);

Json tuning_json(const Tuning& tuning);
Json result_json(std::int64_t id, const TuningResult& result);
Outcome<TuningResults> parse_tuning_results(std::string_view text);

}  // namespace chartd::server
