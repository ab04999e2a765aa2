#pragma once

#include <optional>
#include <stop_token>
#include <string_view>

#include "common/decode/sound_decoder.hpp"

// The parts of decode_sound(). Each returns what is damaged, as a clause, if anything is.

namespace chartd {

/// Passes blocks on to a sink, and counts them against the limit.
class SoundOutput {
 public:
  SoundOutput(double max_seconds, const SoundSink& sink, std::stop_token stop)
      : max_seconds_(max_seconds), sink_(sink), stop_(std::move(stop)) {}

  /// False once the sound is too long. Throws Stopped, also for an empty block.
  bool put(const SoundBlock& block);

  double seconds() const { return seconds_; }
  bool is_too_long() const { return seconds_ > max_seconds_; }

  /// The clause for a sound that is clearly shorter than its header says.
  std::optional<Text> shortfall(double declared_seconds) const;

 private:
  double max_seconds_;
  const SoundSink& sink_;
  std::stop_token stop_;
  double seconds_ = 0;
};

std::optional<Text> decode_mp3(std::string_view bytes, ChannelNeed need, SoundOutput& output);

/// Checks each page's checksum, and that no page is missing. A decoder passes over such gaps.
std::optional<Text> check_ogg_pages(std::string_view bytes, const std::stop_token& stop);

}  // namespace chartd
