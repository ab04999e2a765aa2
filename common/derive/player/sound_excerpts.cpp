#include "common/derive/player/sound_excerpts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/decode/sound_decoder.hpp"

namespace chartd {
namespace {

bool is_audible(const SoundExcerpt& excerpt) {
  // Far above the rounding of a decoder that gives 16 bits.
  constexpr float kQuietestPeak = 0.01F;
  return std::ranges::any_of(excerpt.means,
                             [](float mean) { return std::abs(mean) >= kQuietestPeak; });
}

/// Cuts a sound into stretches as it is decoded, and keeps those that may become its excerpts.
class ExcerptPicker {
 public:
  void take(const SoundBlock& block) {
    sample_rate_ = block.sample_rate;
    const std::int64_t values_per_mean = kSamplesPerMean * block.channels;
    for (const float sample : block.samples) {
      // Lossy music overshoots full scale, and some browsers clip that.
      if (std::isfinite(sample)) sum_ += std::clamp(sample, -1.0F, 1.0F);
      if (++values_summed_ < values_per_mean) continue;
      current_.means.push_back(sum_ / static_cast<float>(values_per_mean));
      sum_ = 0;
      values_summed_ = 0;
      if (current_.means.size() == kMeansPerExcerpt) finish_stretch();
    }
  }

  bool has_sound() const { return sample_rate_ != 0; }

  SoundExcerpts finish() {
    if (!first_audible_ && is_audible(current_)) first_audible_ = current_;
    if (inner_.empty() && first_audible_) inner_.push_back(std::move(*first_audible_));
    return {.sample_rate = sample_rate_, .excerpts = std::move(inner_)};
  }

 private:
  void finish_stretch() {
    if (!first_audible_ && is_audible(current_)) first_audible_ = current_;
    if (previous_.start > 0 && is_audible(previous_)) {
      if (inner_.size() > 1) inner_.pop_back();
      inner_.push_back(std::move(previous_));
    }
    const std::int64_t end = current_.start + kSamplesPerMean * std::ssize(current_.means);
    previous_ = std::exchange(current_, SoundExcerpt{.start = end, .means = {}});
  }

  int sample_rate_ = 0;
  float sum_ = 0;
  std::int64_t values_summed_ = 0;
  SoundExcerpt current_;
  SoundExcerpt previous_;
  /// Each has a whole stretch on both sides, since decoders trim the two ends differently.
  std::vector<SoundExcerpt> inner_;
  /// For a sound that has no such stretch, such as a hit sound.
  std::optional<SoundExcerpt> first_audible_;
};

}  // namespace

std::optional<SoundExcerpts> excerpts_of(std::string_view sound, double max_seconds,
                                         const std::stop_token& stop) {
  ExcerptPicker picker;
  const auto take = [&picker](const SoundBlock& block) { picker.take(block); };
  // Damaged music is played as far as it can be read.
  const std::optional<DecodeFault> fault = decode_sound(sound, max_seconds, take, stop);
  if (!picker.has_sound() || (fault && fault->kind == DecodeFault::Kind::too_large)) {
    return std::nullopt;
  }
  return picker.finish();
}

std::string sound_excerpts_json(const SoundExcerpts& sound) {
  std::vector<std::string> excerpts;
  excerpts.reserve(sound.excerpts.size());
  for (const SoundExcerpt& excerpt : sound.excerpts) {
    excerpts.push_back(fmt::format(R"({{"start":{},"means":[{:.5f}]}})", excerpt.start,
                                   fmt::join(excerpt.means, ",")));
  }
  return fmt::format(R"({{"sample_rate":{},"samples_per_mean":{},"excerpts":[{}]}})",
                     sound.sample_rate, kSamplesPerMean, fmt::join(excerpts, ","));
}

}  // namespace chartd
