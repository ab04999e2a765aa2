#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>
#include <random>

#include "common/derive/demo/demo.hpp"
#include "common/derive/demo/score.hpp"

namespace chartd::demo {
namespace {

constexpr int kSampleRate = 22'050;
constexpr double kSeconds = 4 * kBars * kSecondsPerBeat + 1;
constexpr double kTurn = 2 * std::numbers::pi;

using Samples = std::vector<double>;
/// A sound's value at the given seconds after its start.
using Voice = std::function<double(double)>;

double hertz(int pitch) { return 440 * std::exp2((pitch - 69) / 12.0); }

/// Adds a sound, with a short fade at both ends so that it does not click.
void play(Samples& mix, double beat, double seconds, double gain, const Voice& voice) {
  constexpr double kFadeInSeconds = 0.003;
  constexpr double kFadeOutSeconds = 0.04;
  const auto first = static_cast<std::size_t>(beat * kSecondsPerBeat * kSampleRate);
  for (std::size_t i = 0; static_cast<double>(i) < seconds * kSampleRate && first + i < mix.size();
       ++i) {
    const double t = static_cast<double>(i) / kSampleRate;
    mix[first + i] +=
        gain * std::min({1.0, t / kFadeInSeconds, (seconds - t) / kFadeOutSeconds}) * voice(t);
  }
}

Voice bell(int pitch, double decay) {
  return [speed = kTurn * hertz(pitch), decay](double t) {
    return std::exp(-decay * t) *
           std::sin(speed * t + 1.4 * std::exp(-9 * t) * std::sin(2 * speed * t));
  };
}

void play_accompaniment(Samples& mix) {
  std::minstd_rand noise(1);
  const Voice kick = [](double t) {
    return std::exp(-16 * t) * std::sin(kTurn * (48 * t + 3 * (1 - std::exp(-35 * t))));
  };
  const Voice hiss = [&noise](double t) {
    return std::exp(-45 * t) * (static_cast<double>(noise() % 2001) / 1000 - 1);
  };
  for (int eighth = 0; eighth <= 8 * (kBars - 1); ++eighth) {
    const double beat = eighth / 2.0;
    const std::array<int, 3> chord = chord_in(eighth / 8);
    play(mix, beat, 0.4, 0.09, bell(chord.at(eighth % 3), 7));
    if (eighth % 2 == 0) play(mix, beat, 0.25, 0.36, kick);
    if (eighth % 8 == 0 || eighth % 8 == 3) play(mix, beat, 0.7, 0.2, bell(chord[0] - 12, 2.5));
    if (eighth >= 32 && eighth % 2 == 1) play(mix, beat, 0.06, 0.04, hiss);
    if (eighth >= 64 && eighth % 4 == 2) play(mix, beat, 0.14, 0.14, hiss);
  }
}

void append_number(std::string& bytes, std::uint32_t value, int width) {
  for (int i = 0; i < width; ++i) bytes += static_cast<char>(value >> (8 * i));
}

/// 16-bit mono, which RPE, Phira and every browser read alike.
std::string wav_of(const Samples& mix) {
  constexpr std::uint32_t kSampleBytes = 2;
  constexpr std::uint32_t kFormatChunkBytes = 16;
  constexpr std::uint32_t kHeaderBytesAfterSize = 36;
  constexpr double kPeak = 30'000;
  const auto data_bytes = static_cast<std::uint32_t>(kSampleBytes * mix.size());
  std::string wav = "RIFF";
  append_number(wav, kHeaderBytesAfterSize + data_bytes, 4);
  wav += "WAVEfmt ";
  append_number(wav, kFormatChunkBytes, 4);
  append_number(wav, 1, 2);  // PCM
  append_number(wav, 1, 2);  // channels
  append_number(wav, kSampleRate, 4);
  append_number(wav, kSampleBytes * kSampleRate, 4);  // bytes a second
  append_number(wav, kSampleBytes, 2);
  append_number(wav, 8 * kSampleBytes, 2);  // bits a sample
  wav += "data";
  append_number(wav, data_bytes, 4);
  for (const double sample : mix)
    append_number(wav, std::lround(kPeak * std::tanh(sample)), kSampleBytes);
  return wav;
}

}  // namespace

std::string music_wav() {
  Samples mix(static_cast<std::size_t>(kSeconds * kSampleRate));
  play_accompaniment(mix);
  for (const Tone& tone : melody()) {
    const Voice voice = bell(tone.pitch, tone.type == NoteType::hold ? 1.2 : 5);
    const double seconds = tone.beats * kSecondsPerBeat + 0.3;
    play(mix, tone.beat, seconds, 0.3, voice);
    play(mix, tone.beat + 0.75, seconds, 0.06, voice);  // an echo
  }
  return wav_of(mix);
}

}  // namespace chartd::demo
