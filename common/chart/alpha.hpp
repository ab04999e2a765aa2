#pragma once

namespace chartd {

inline constexpr double kOpaqueAlpha = 255;

/// In PEC, a line's alpha of this or less is a code, which shows each note some beats ahead.
inline constexpr double kFirstLookAheadCode = -100;

constexpr double look_ahead_beats(double code) {
  constexpr double kCodesPerBeat = 10;
  return (kFirstLookAheadCode - code) / kCodesPerBeat;
}

}  // namespace chartd
