#pragma once

#include <vector>

#include "server/playtest/series/series_tally.hpp"

namespace chartd::server {

/// A passage that players hit earlier or later than they hit the rest of the song. Each is held
/// against their own median, so that a phone's delay or a wrong offset makes none.
struct Lean {
  Passage passage;
  double error_ms = 0;  ///< in song time; negative is early
};

/// By position.
std::vector<Lean> leans_of(const SeriesTally& tally);

}  // namespace chartd::server
