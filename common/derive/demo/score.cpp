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

/// A minor pentatonic, from A4.
constexpr std::array kScale{69, 72, 74, 76, 79, 81, 84, 86};

}  // namespace

std::vector<Tone> melody() {
  std::vector<Tone> tones;
  double beat = 0;
  for (const std::string_view bar : kMelody) {
    for (const char sign : bar) {
      if (sign == '-') {
        tones.back().beats += 0.5;
        tones.back().type = NoteType::hold;
      } else if (sign >= 'a') {
        tones.push_back({beat, 0.5, kScale.at(sign - 'a'), NoteType::drag});
      } else if (sign >= 'A') {
        tones.push_back({beat, 0.5, kScale.at(sign - 'A'), NoteType::flick});
      } else if (sign != '.') {
        tones.push_back({beat, 0.5, kScale.at(sign - '0'), NoteType::tap});
      }
      beat += 0.5;
    }
  }
  return tones;
}

std::array<int, 3> chord_in(int bar) {
  constexpr std::array<std::array<int, 3>, 4> kChords{
      {{57, 60, 64}, {53, 57, 60}, {48, 55, 64}, {55, 59, 62}}};
  return kChords[bar % 4];
}

}  // namespace chartd::demo
