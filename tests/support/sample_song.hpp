#pragma once

#include <string>
#include <vector>

#include "tests/support/sample_chart.hpp"

// Made-up music with a chart that fits it, and real files of each format.

namespace chartd::test {

inline constexpr int kSongRate = 22'050;

/// An uneven rhythm of sixteenths at 120 BPM, the same for each seed.
std::vector<double> song_beats(double seconds, unsigned seed = 1);

/// Drums and tones over a hiss, with an attack at each of the times.
std::vector<float> song_samples(const std::vector<double>& attack_times, double seconds);

/// The times of the beats at 120 BPM, stretched and then delayed.
std::vector<double> attack_times(const std::vector<double>& beats, double delay_seconds = 0,
                                 double stretch = 1);

/// `format` is libsndfile's. Each channel gets the same samples.
std::string sound_file(const std::vector<float>& samples, int format, int rate = kSongRate,
                       int channels = 1);
std::string wav_file(const std::vector<float>& samples);

/// A picture of coloured noise, as png, jpeg, gif or webp. Its first pixel is red.
std::string picture_file(MediaKind kind, int width, int height);

/// sample_chart() with a tap on each of the beats, and no other note.
Json song_chart(const std::vector<double>& beats);

/// sample_files() with that chart, a picture that decodes, and a song whose attacks are stretched
/// and delayed. It draws no finding but those of the timing.
Files song_files(double seconds, double delay_seconds = 0, double stretch = 1);

}  // namespace chartd::test
