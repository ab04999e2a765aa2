#include "common/derive/player/decoded_sound.hpp"

#include "common/base/stop.hpp"
#include "common/decode/memory_sound_file.hpp"
#include "common/decode/sound_decoder.hpp"

namespace chartd {
namespace {

SndfileHandle open_flac(MemorySoundFile& file, const SoundBlock& block) {
  SndfileHandle writer =
      file.open_to_write(SF_FORMAT_FLAC | SF_FORMAT_PCM_16, block.channels, block.sample_rate);
  if (writer.rawHandle() == nullptr) return writer;
  double fastest_level = 0;
  writer.command(SFC_SET_COMPRESSION_LEVEL, &fastest_level, sizeof fastest_level);
  // Lossy music overshoots full scale, which would otherwise wrap around and click.
  writer.command(SFC_SET_CLIPPING, nullptr, SF_TRUE);
  return writer;
}

}  // namespace

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDelete): it cannot follow SndfileHandle's own count
std::optional<std::string> decode_to_flac(std::string_view sound, double max_seconds,
                                          const std::stop_token& stop) try {
  MemorySoundFile flac;
  std::optional<SndfileHandle> writer;
  bool is_written = true;
  const auto write = [&](const SoundBlock& block) {
    if (!writer) writer = open_flac(flac, block);
    const sf_count_t count = std::ssize(block.samples);
    is_written = is_written && writer->rawHandle() != nullptr &&
                 writer->write(block.samples.data(), count) == count;
  };
  // Damaged music is played as far as it can be read.
  const std::optional<DecodeFault> fault = decode_sound(sound, max_seconds, write, stop);
  if (!writer || !is_written || (fault && fault->kind == DecodeFault::Kind::too_large)) {
    return std::nullopt;
  }
  writer.reset();
  return flac.take_written();
} catch (const Stopped&) {
  return std::nullopt;
}
// NOLINTEND(clang-analyzer-cplusplus.NewDelete)

}  // namespace chartd
