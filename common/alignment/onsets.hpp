#pragma once

#include <future>
#include <memory>
#include <span>
#include <vector>

namespace chartd {

/// How strongly a new sound starts, at even steps through a song. Each value is in standard
/// deviations of the second around it, so quiet and loud passages weigh the same.
struct Onsets {
  static constexpr int kSampleRate = 22'050;
  static constexpr int kHopSamples = 128;
  static constexpr double kStepSeconds = static_cast<double>(kHopSamples) / kSampleRate;

  std::vector<float> strength;  ///< the first is at time 0
};

/// Finds onsets as the spectral flux of the log magnitude. It holds only a few seconds of sound,
/// and works on them on a thread of its own, so that it does not hold up the decoder. For one
/// calling thread.
class OnsetDetector {
 public:
  OnsetDetector();
  ~OnsetDetector();
  OnsetDetector(const OnsetDetector&) = delete;
  OnsetDetector& operator=(const OnsetDetector&) = delete;

  /// The next samples, with their channels interleaved. A song keeps its format throughout.
  void add(std::span<const float> samples, int channels, int sample_rate);

  /// Call it once, after the last samples.
  Onsets finish();

 private:
  class SpectralFlux;

  void hand_over();

  std::unique_ptr<SpectralFlux> flux_;  ///< made when the format is known
  std::vector<float> batch_;
  std::vector<float> in_transform_;
  std::future<void> transforming_;  ///< last, so that it is waited for before the rest goes
};

}  // namespace chartd
