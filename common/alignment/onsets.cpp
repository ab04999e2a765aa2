#include "common/alignment/onsets.hpp"

#include <kiss_fft.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <new>
#include <numbers>
#include <numeric>
#include <utility>

namespace chartd {
namespace {

constexpr std::size_t kWindowSamples = 256;
constexpr std::size_t kPairSamples = kWindowSamples + Onsets::kHopSamples;
constexpr std::size_t kBins = kWindowSamples / 2;
/// How much sound goes to the transforming thread at once: 1.5 s of stereo at 44,100 Hz.
constexpr std::size_t kBatchSamples = 1 << 17;

/// The whole number by which a rate can be divided without falling below that of the onsets.
int thinning_of(int sample_rate) {
  const int factor = std::max(1, sample_rate / Onsets::kSampleRate);
  return sample_rate % factor == 0 ? factor : 1;
}

/// Of each bin, plus 1.
using Powers = std::array<float, kBins>;

/// The sum over the bins of how much the log magnitude has risen.
float rise_between(const Powers& before, const Powers& after) {
  std::array<float, kBins> growth;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    growth[bin] = std::max(after[bin], before[bin]) / before[bin];
  }
  // A sum of logarithms is the logarithm of a product, which is far quicker. A double holds the
  // product of this many.
  constexpr std::size_t kBinsInProduct = 16;
  double rise = 0;
  for (std::size_t first = 0; first < kBins; first += kBinsInProduct) {
    double product = 1;
    for (std::size_t bin = first; bin < first + kBinsInProduct; ++bin) product *= growth[bin];
    rise += std::log(product);
  }
  return static_cast<float>(rise / 2);
}

/// Subtracts the local mean, and divides by the local spread.
std::vector<float> levelled(const std::vector<float>& flux) {
  constexpr auto kReach = static_cast<std::size_t>(0.5 / Onsets::kStepSeconds);
  // Keeps the ripple of silence or of a held tone from being blown up into attacks.
  constexpr double kLeastSpread = 1;
  std::vector<float> result(flux.size());
  double sum = 0;
  double squares = 0;
  std::size_t first = 0;
  std::size_t end = 0;
  for (std::size_t i = 0; i < flux.size(); ++i) {
    for (; end < std::min(flux.size(), i + kReach + 1); ++end) {
      sum += flux[end];
      squares += static_cast<double>(flux[end]) * flux[end];
    }
    for (; first + kReach < i; ++first) {
      sum -= flux[first];
      squares -= static_cast<double>(flux[first]) * flux[first];
    }
    const auto count = static_cast<double>(end - first);
    const double mean = sum / count;
    const double spread = std::sqrt(std::max(0.0, squares / count - mean * mean));
    result[i] = static_cast<float>((flux[i] - mean) / (spread + kLeastSpread));
  }
  return result;
}

}  // namespace

class OnsetDetector::SpectralFlux {
 public:
  SpectralFlux(int channels, int sample_rate)
      : group_(static_cast<std::size_t>(channels) * thinning_of(sample_rate)),
        mono_rate_(sample_rate / thinning_of(sample_rate)),
        plan_(kiss_fft_alloc(kWindowSamples, /*inverse_fft=*/0, nullptr, nullptr)) {
    if (plan_ == nullptr) throw std::bad_alloc();
    // A bin counts by its logarithm once its magnitude is over 1 / kGain.
    constexpr double kGain = 15;
    for (std::size_t i = 0; i < kWindowSamples; ++i) {
      const double hann = std::sin(std::numbers::pi * static_cast<double>(i) / kWindowSamples);
      window_[i] = static_cast<float>(kGain * hann * hann);
    }
    last_powers_.fill(1);
  }
  ~SpectralFlux() { kiss_fft_free(plan_); }
  SpectralFlux(const SpectralFlux&) = delete;
  SpectralFlux& operator=(const SpectralFlux&) = delete;

  /// How many of the interleaved samples are mixed into one.
  std::size_t group() const { return group_; }

  /// Takes whole groups, and overwrites them.
  void add(std::span<float> samples) {
    const std::span<const float> mono = mix_in_place(samples);
    if (mono_rate_ == Onsets::kSampleRate) {
      sound_.insert(sound_.end(), mono.begin(), mono.end());
    } else {
      resample(mono);
    }
    std::size_t start = 0;
    for (; start + kPairSamples <= sound_.size(); start += 2 * std::size_t{Onsets::kHopSamples}) {
      transform_two_frames(std::span(sound_).subspan(start).first<kPairSamples>());
    }
    sound_.erase(sound_.begin(), sound_.begin() + static_cast<std::ptrdiff_t>(start));
  }

  const std::vector<float>& values() const { return values_; }

 private:
  /// One pass mixes the channels, and thins the samples out.
  std::span<const float> mix_in_place(std::span<float> samples) const {
    // A file of floats may hold anything, NaN too.
    constexpr float kLoudest = 4;
    const float share = 1.0F / static_cast<float>(group_);
    const std::span<float> mono = samples.first(samples.size() / group_);
    const float* next = samples.data();
    for (float& mixed : mono) {
      const float mean = share * std::accumulate(next, next + group_, 0.0F);
      mixed = std::abs(mean) <= kLoudest ? mean : 0;
      next += group_;
    }
    return mono;
  }

  /// By averaging. Time is counted in ticks, of which a sample that comes in has
  /// Onsets::kSampleRate and one that goes out has `mono_rate_`, so no rounding adds up.
  void resample(std::span<const float> mono) {
    const float per_tick = 1.0F / static_cast<float>(mono_rate_);
    int ticks = ticks_;
    float sum = sum_;
    for (const float sample : mono) {
      int unused = Onsets::kSampleRate;
      while (unused >= mono_rate_ - ticks) {
        const int taken = mono_rate_ - ticks;
        sound_.push_back((sum + sample * static_cast<float>(taken)) * per_tick);
        unused -= taken;
        ticks = 0;
        sum = 0;
      }
      ticks += unused;
      sum += sample * static_cast<float>(unused);
    }
    ticks_ = ticks;
    sum_ = sum;
  }

  /// One frame is the real part and the next the imaginary one, which takes about half the time of
  /// two real transforms. Their spectra are the even and the odd part of the result.
  void transform_two_frames(std::span<const float, kPairSamples> sound) {
    std::array<kiss_fft_cpx, kWindowSamples> frames;
    for (std::size_t i = 0; i < kWindowSamples; ++i) {
      frames[i] = {.r = sound[i] * window_[i], .i = sound[i + Onsets::kHopSamples] * window_[i]};
    }
    std::array<kiss_fft_cpx, kWindowSamples + 1> spectrum;
    kiss_fft(plan_, frames.data(), spectrum.data());
    spectrum.back() = spectrum.front();
    const auto power = [](float x, float y) { return 1 + (x * x + y * y) / 4; };
    Powers first;
    Powers second;
    for (std::size_t bin = 0; bin < kBins; ++bin) {
      const kiss_fft_cpx own = spectrum[bin];
      const kiss_fft_cpx mirrored = spectrum[kWindowSamples - bin];
      first[bin] = power(own.r + mirrored.r, own.i - mirrored.i);
      second[bin] = power(own.r - mirrored.r, own.i + mirrored.i);
    }
    values_.push_back(rise_between(last_powers_, first));
    values_.push_back(rise_between(first, second));
    last_powers_ = second;
  }

  /// The first frame starts with this much silence, which sets where an attack's flux peaks: 1 to 2
  /// ms early for a click, since the slower attacks of real instruments peak later.
  static constexpr std::size_t kLeadInSamples = 102;

  std::size_t group_;
  int mono_rate_;
  kiss_fft_cfg plan_;
  std::array<float, kWindowSamples> window_{};
  /// At the onsets' rate, from the start of the next frame.
  std::vector<float> sound_ = std::vector<float>(kLeadInSamples);
  Powers last_powers_{};
  int ticks_ = 0;
  float sum_ = 0;
  std::vector<float> values_;
};

OnsetDetector::OnsetDetector() = default;

OnsetDetector::~OnsetDetector() = default;

void OnsetDetector::add(std::span<const float> samples, int channels, int sample_rate) {
  if (!flux_) flux_ = std::make_unique<SpectralFlux>(channels, sample_rate);
  if (batch_.size() + samples.size() > kBatchSamples) hand_over();
  batch_.reserve(kBatchSamples);
  batch_.insert(batch_.end(), samples.begin(), samples.end());
}

void OnsetDetector::hand_over() {
  if (transforming_.valid()) transforming_.get();
  std::swap(batch_, in_transform_);
  const auto left_over = std::span(in_transform_).last(in_transform_.size() % flux_->group());
  batch_.assign(left_over.begin(), left_over.end());
  in_transform_.resize(in_transform_.size() - left_over.size());
  transforming_ = std::async(std::launch::async, [this] { flux_->add(in_transform_); });
}

Onsets OnsetDetector::finish() {
  if (!flux_) return {};
  hand_over();
  transforming_.get();
  return {.strength = levelled(flux_->values())};
}

}  // namespace chartd
