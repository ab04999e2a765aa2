#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "server/library/catalogue.hpp"
#include "server/playtest/replay_piece.hpp"

// The stored replays. A replay is the pieces of one run on one revision.

namespace chartd::server {

inline constexpr std::int64_t kLargestReplayBytes = std::int64_t{2} * 1024 * 1024;

struct ReplayFilter {
  /// Seconds of the music.
  double start = std::numeric_limits<double>::lowest();
  double end = std::numeric_limits<double>::max();
  /// The `next` of the page before.
  std::int64_t before_number = std::numeric_limits<std::int64_t>::max();
};

namespace playtest {

/// Returns how many pieces were new. A known one stays as it is.
int add_replay_pieces(Database& db, const std::string& chart, const ReplayUpload& upload);
/// 0 if the run has no replay.
std::int64_t bytes_of_replay(Database& db, const std::string& chart, const std::string& run);

/// One page of the replays that reach into the filter's passage, the newest first, each with the
/// pieces that do. As the API answers it.
Json replays_json(Database& db, const StoredChart& chart, const ReplayFilter& filter);

}  // namespace playtest
}  // namespace chartd::server
