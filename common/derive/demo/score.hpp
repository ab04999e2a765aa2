#pragma once

#include <array>
#include <vector>

#include "common/chart/chart.hpp"

// The demo's tune. Both its music and its notes are made from this, so they cannot drift apart.

namespace chartd::demo {

inline constexpr double kBpm = 120;
inline constexpr double kSecondsPerBeat = 60 / kBpm;
inline constexpr int kBars = 17;

struct Tone {
  double beat = 0;
  double beats = 0;
  int pitch = 0;  ///< a MIDI note number
  NoteType type = NoteType::tap;
};

std::vector<Tone> melody();

/// The three pitches of the chord in a bar of four beats, the root first.
std::array<int, 3> chord_in(int bar);

}  // namespace chartd::demo
