#include "common/decode/sound_decoder.hpp"

#include <cstdint>
#include <vector>

#include "common/base/byte_stream.hpp"
#include "common/base/stop.hpp"
#include "common/decode/memory_sound_file.hpp"
#include "common/decode/sound_formats.hpp"
#include "common/package/media.hpp"

namespace chartd {
namespace {

/// libsndfile shortens such a file without a word.
std::optional<Text> check_wav_length(std::string_view bytes) {
  // Writers are often off by a header's length, and one that streams gives a size near 2 or 4 GiB.
  constexpr std::uint64_t kSlackBytes = 1024;
  constexpr std::uint64_t kSmallestPlaceholder = 0x7FFF0000;
  const std::uint64_t declared = little_endian(bytes, /*offset=*/4, /*size=*/4);
  if (declared <= bytes.size() + kSlackBytes || declared >= kSmallestPlaceholder) {
    return std::nullopt;
  }
  return say("it has {} of its {} bytes", "应有 {1} 字节，实际只有 {0} 字节", bytes.size(),
             declared);
}

std::optional<Text> decode_with_libsndfile(std::string_view bytes, SoundOutput& output) {
  constexpr sf_count_t kSamplesAtOnce = 16'384;
  MemorySoundFile file(bytes);
  SndfileHandle reader = file.open_to_read();
  if (reader.rawHandle() == nullptr) return Text{"its header cannot be read", "无法读取文件头"};
  const int channels = reader.channels();
  std::vector<float> samples(kSamplesAtOnce);
  for (sf_count_t frames = 0;
       (frames = reader.readf(samples.data(), kSamplesAtOnce / channels)) > 0;) {
    const SoundBlock block{.sample_rate = reader.samplerate(),
                           .channels = channels,
                           .samples = std::span(samples).first(frames * channels)};
    if (!output.put(block)) return std::nullopt;
  }
  if (reader.frames() == SF_COUNT_MAX) return std::nullopt;  // the length is not known
  return output.shortfall(static_cast<double>(reader.frames()) / reader.samplerate());
}

}  // namespace

bool SoundOutput::put(const SoundBlock& block) {
  throw_if_stopped(stop_);
  if (block.samples.empty()) return true;
  seconds_ += static_cast<double>(block.samples.size()) / block.channels / block.sample_rate;
  if (is_too_long()) return false;
  sink_(block);
  return true;
}

std::optional<Text> SoundOutput::shortfall(double declared_seconds) const {
  constexpr double kSlackSeconds = 0.1;
  if (seconds_ >= declared_seconds - kSlackSeconds) return std::nullopt;
  return say("only {:.1f} s of its {:.1f} s can be decoded", "全长 {1:.1f} 秒，只能解码 {0:.1f} 秒",
             seconds_, declared_seconds);
}

std::optional<DecodeFault> decode_sound(std::string_view bytes, double max_seconds,
                                        const SoundSink& sink, const std::stop_token& stop,
                                        ChannelNeed need) {
  using enum MediaKind;
  ByteStream stream(memory_source(bytes));
  const MediaKind kind = probe_media(stream).kind;
  SoundOutput output(max_seconds, sink, stop);
  std::optional<Text> damage;
  if (kind == mp3) {
    // libsndfile stops at the length that it guessed, which is far off for some MP3s.
    damage = decode_mp3(bytes, need, output);
  } else if (kind == vorbis || kind == opus || kind == wav || kind == flac) {
    damage = decode_with_libsndfile(bytes, output);
  } else {
    return DecodeFault{.kind = DecodeFault::Kind::unsupported};
  }
  if (output.is_too_long()) {
    return DecodeFault{.kind = DecodeFault::Kind::too_large,
                       .reason = say("it lasts over {} s", "时长超过 {} 秒", max_seconds)};
  }
  if (!damage && kind == wav) damage = check_wav_length(bytes);
  if (!damage && (kind == vorbis || kind == opus)) damage = check_ogg_pages(bytes, stop);
  if (!damage && output.seconds() == 0) damage = {"it holds no sound", "其中没有声音"};
  if (!damage) return std::nullopt;
  return DecodeFault{.kind = DecodeFault::Kind::damaged, .reason = std::move(*damage)};
}

}  // namespace chartd
