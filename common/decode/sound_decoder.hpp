#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>

#include "common/decode/decode_fault.hpp"

namespace chartd {

/// A stretch of decoded sound. All blocks of one file have the same rate and channels.
struct SoundBlock {
  int sample_rate = 0;
  int channels = 0;
  std::span<const float> samples;  ///< interleaved, with ±1 as full scale
};

using SoundSink = std::function<void(const SoundBlock&)>;

enum class ChannelNeed {
  all,
  /// An MP3 is then mixed to mono inside its decoder, which is quicker. That blurs the rare frames
  /// whose two channels were transformed at different lengths.
  only_their_mix,
};

/// Decodes Ogg Vorbis, Opus, MP3, WAV or FLAC from start to end, and holds only a block at a time.
/// It reads past damage where it can, so `sink` may get sound although there is a fault.
/// Throws Stopped once a stop is requested. Safe on any thread.
std::optional<DecodeFault> decode_sound(std::string_view bytes, double max_seconds,
                                        const SoundSink& sink, const std::stop_token& stop = {},
                                        ChannelNeed need = ChannelNeed::all);

}  // namespace chartd
