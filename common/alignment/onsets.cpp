#include "common/alignment/onsets.hpp"

#include <kiss_fftr.h>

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
constexpr std::size_t kBins = kWindowSamples / 2;
/// How much sound goes to the transforming thread at once.
constexpr std::size_t kBatchSeconds = 4;
constexpr std::size_t kLargestBatchSamples = 1 << 18;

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
  SpectralFlux() : plan_(kiss_fftr_alloc(kWindowSamples, /*inverse_fft=*/0, nullptr, nullptr)) {
    if (plan_ == nullptr) throw std::bad_alloc();
    // A bin counts by its logarithm once its magnitude is over 1 / kGain.
    constexpr double kGain = 15;
    for (std::size_t i = 0; i < kWindowSamples; ++i) {
      const double hann = std::sin(std::numbers::pi * static_cast<double>(i) / kWindowSamples);
      window_[i] = static_cast<float>(kGain * hann * hann);
    }
    last_power_.fill(1);
  }
  ~SpectralFlux() { kiss_fftr_free(plan_); }
  SpectralFlux(const SpectralFlux&) = delete;
  SpectralFlux& operator=(const SpectralFlux&) = delete;

  /// Resamples by averaging. Time is counted in ticks, of which a sample that comes in has
  /// Onsets::kSampleRate and one that goes out has `sample_rate`, so no rounding adds up.
  void add(const std::vector<float>& mono, int sample_rate) {
    if (sample_rate == Onsets::kSampleRate) {
      for (const float sample : mono) push(sample);
      return;
    }
    const float per_tick = 1.0F / static_cast<float>(sample_rate);
    int ticks = ticks_;
    float sum = sum_;
    for (const float sample : mono) {
      int unused = Onsets::kSampleRate;
      while (unused >= sample_rate - ticks) {
        const int taken = sample_rate - ticks;
        push((sum + sample * static_cast<float>(taken)) * per_tick);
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

  const std::vector<float>& values() const { return values_; }

 private:
  void push(float sample) {
    // A file of floats may hold anything, NaN too.
    constexpr float kLoudest = 4;
    frame_[filled_++] = std::abs(sample) <= kLoudest ? sample : 0;
    if (filled_ < kWindowSamples) return;
    values_.push_back(transform());
    std::copy(frame_.begin() + Onsets::kHopSamples, frame_.end(), frame_.begin());
    filled_ -= Onsets::kHopSamples;
  }

  /// The sum over the bins of how much the log magnitude has risen.
  float transform() {
    std::array<float, kWindowSamples> windowed;
    for (std::size_t i = 0; i < kWindowSamples; ++i) windowed[i] = frame_[i] * window_[i];
    std::array<kiss_fft_cpx, kBins + 1> spectrum;
    kiss_fftr(plan_, windowed.data(), spectrum.data());
    std::array<float, kBins> growth;
    for (std::size_t bin = 0; bin < kBins; ++bin) {
      const float power = 1 + spectrum[bin].r * spectrum[bin].r + spectrum[bin].i * spectrum[bin].i;
      growth[bin] = std::max(power, last_power_[bin]) / last_power_[bin];
      last_power_[bin] = power;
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

  /// The first frame starts with this much silence, which sets where an attack's flux peaks: 1 to 2
  /// ms early for a click, since the slower attacks of real instruments peak later.
  static constexpr std::size_t kLeadInSamples = 102;

  kiss_fftr_cfg plan_;
  std::array<float, kWindowSamples> window_{};
  std::array<float, kWindowSamples> frame_{};
  std::size_t filled_ = kLeadInSamples;
  std::array<float, kBins> last_power_{};
  int ticks_ = 0;
  float sum_ = 0;
  std::vector<float> values_;
};

OnsetDetector::OnsetDetector() : flux_(std::make_unique<SpectralFlux>()) {}

OnsetDetector::~OnsetDetector() = default;

void OnsetDetector::add(std::span<const float> samples, int channels, int sample_rate) {
  // One pass mixes the channels, and thins 44,100 Hz and above out by an integer factor.
  int factor = std::max(1, sample_rate / Onsets::kSampleRate);
  if (sample_rate % factor != 0) factor = 1;
  sample_rate_ = sample_rate / factor;
  const std::size_t group = static_cast<std::size_t>(channels) * static_cast<std::size_t>(factor);
  const float share = 1.0F / static_cast<float>(group);
  unmixed_.insert(unmixed_.end(), samples.begin(), samples.end());
  const std::size_t count = unmixed_.size() / group;
  mono_.resize(mono_.size() + count);
  auto next = unmixed_.begin();
  for (float& mixed : std::span(mono_).last(count)) {
    const auto end = next + static_cast<std::ptrdiff_t>(group);
    mixed = share * std::accumulate(next, end, 0.0F);
    next = end;
  }
  unmixed_.erase(unmixed_.begin(), next);
  const std::size_t batch = kBatchSeconds * static_cast<std::size_t>(sample_rate_);
  if (mono_.size() >= std::min(batch, kLargestBatchSamples)) hand_over();
}

void OnsetDetector::hand_over() {
  if (transforming_.valid()) transforming_.get();
  std::swap(mono_, in_transform_);
  mono_.clear();
  transforming_ = std::async(std::launch::async,
                             [this, rate = sample_rate_] { flux_->add(in_transform_, rate); });
}

Onsets OnsetDetector::finish() {
  hand_over();
  transforming_.get();
  return {.strength = levelled(flux_->values())};
}

}  // namespace chartd
