#include "common/derive/demo/score.hpp"

#include <string_view>

namespace chartd::demo {
namespace {

/// One character an eighth. A digit is a tap on that step of the scale, and "-" holds the tone
/// before it. A lower-case letter is a drag and a capital a flick, with a as step 0.
constexpr std::array<std::string_view, kBars> kMelody{
    "........", "........", "2.3.4.2.", "3---1...", "0.2.3.5.", "4---3.2.",
    "2.3.4.6.", "4.3.1.E.", "5.54.3.5", "4.43.2.4", "2.3.4---", "bcdef.G.",
    "5.6.7.5.", "6.5.4.3.", "2346.4.6", "gfedc.B.", "0-----.."};

constexpr double kEighthBeats = 0.5;

/// A minor pentatonic, from A4.
constexpr std::array kScale{69, 72, 74, 76, 79, 81, 84, 86};

}  // namespace

std::vector<Tone> melody() {
  std::vector<Tone> tones;
  double beat = 0;
  for (const std::string_view bar : kMelody) {
    for (const char sign : bar) {
      if (sign == '-') {
        tones.back().beats += kEighthBeats;
        tones.back().type = NoteType::hold;
      } else if (sign >= 'a') {
        tones.push_back({.beat = beat,
                         .beats = kEighthBeats,
                         .pitch = kScale.at(sign - 'a'),
                         .type = NoteType::drag});
      } else if (sign >= 'A') {
        tones.push_back({.beat = beat,
                         .beats = kEighthBeats,
                         .pitch = kScale.at(sign - 'A'),
                         .type = NoteType::flick});
      } else if (sign != '.') {
        tones.push_back({.beat = beat,
                         .beats = kEighthBeats,
                         .pitch = kScale.at(sign - '0'),
                         .type = NoteType::tap});
      }
      beat += kEighthBeats;
    }
  }
  return tones;
}

std::array<int, 3> chord_in(int bar) {
  constexpr std::array<std::array<int, 3>, 4> kChords{
      {{57, 60, 64}, {53, 57, 60}, {48, 55, 64}, {55, 59, 62}}};
  return kChords[static_cast<std::size_t>(bar) % kChords.size()];
}

}  // namespace chartd::demo
