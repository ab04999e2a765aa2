#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

// Decoders disagree on where an MP3 starts. So a browser looks for two short stretches of the
// server's decoding in its own, and moves its own by the difference.

namespace chartd {

/// Each value of an excerpt is the mean of so many samples, over all channels. That leaves the low
/// frequencies, which survive a change of the sample rate.
inline constexpr std::int64_t kSamplesPerMean = 8;
inline constexpr std::size_t kMeansPerExcerpt = 512;

struct SoundExcerpt {
  std::int64_t start = 0;  ///< in samples of one channel
  std::vector<float> means;
};

struct SoundExcerpts {
  int sample_rate = 0;
  /// The first audible stretch and the last, which shows whether a decoder has kept its place.
  /// There is only one if they are the same, and none for silence.
  std::vector<SoundExcerpt> excerpts;
};

/// Empty if the sound cannot be decoded, has no samples or lasts over `max_seconds`. Throws Stopped
/// once a stop is requested.
std::optional<SoundExcerpts> excerpts_of(std::string_view sound, double max_seconds,
                                         const std::stop_token& stop = {});

/// As client/web/src/audio/shift.ts reads it.
std::string sound_excerpts_json(const SoundExcerpts& sound);

}  // namespace chartd
