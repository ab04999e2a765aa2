#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/protocol/errors.hpp"

// What a phone sends of its touches. docs/replays.md describes the format.

namespace chartd::server {

inline constexpr std::size_t kMostStepCharacters = std::size_t{64} * 1024;

/// Some seconds of a run, which can be judged again by themselves.
struct ReplayPiece {
  std::string id;
  double start = 0;  ///< seconds of the music
  double end = 0;
  std::string json;  ///< the whole piece, with only the fields that the format has
};

struct ReplayUpload {
  std::string run;
  std::string player;
  std::optional<std::string> device;
  std::vector<ReplayPiece> pieces;
};

/// The body of a request about a chart with so many real notes. One bad piece refuses all of it.
Outcome<ReplayUpload> decode_replay(std::string_view body, std::size_t notes);

}  // namespace chartd::server
