#pragma once

namespace chartd {

inline constexpr double kOpaqueAlpha = 255;

/// A negative alpha hides a line's notes. But in PEC, an alpha of this or less is a code that shows
/// them.
inline constexpr double kFirstAlphaCode = -2;

/// A code of this or less shows each note only some beats ahead.
inline constexpr double kFirstLookAheadCode = -100;

constexpr double look_ahead_beats(double code) {
  constexpr double kCodesPerBeat = 10;
  return (kFirstLookAheadCode - code) / kCodesPerBeat;
}

}  // namespace chartd
