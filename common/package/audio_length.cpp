#include "common/package/audio_length.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace chartd {
namespace {

std::optional<double> seconds_of(std::uint64_t units, std::uint64_t units_a_second) {
  if (units_a_second == 0) return std::nullopt;
  return static_cast<double>(units) / static_cast<double>(units_a_second);
}

struct Frame {
  MediaKind kind = MediaKind::mp3;
  std::size_t bytes = 0;
  std::uint64_t samples = 0;
  std::uint64_t rate = 0;

  bool continues(const Frame& other) const { return kind == other.kind && rate == other.rate; }
};

constexpr std::size_t kFrameHeaderBytes = 7;

std::optional<Frame> aac_frame(std::string_view header) {
  constexpr std::array<std::uint64_t, 12> kRates{96000, 88200, 64000, 48000, 44100, 32000,
                                                 24000, 22050, 16000, 12000, 11025, 8000};
  const std::size_t rate = big_endian(header, 2, 1) >> 2 & 15;
  const std::size_t bytes = big_endian(header, 3, 3) >> 5 & 0x1FFF;
  if (rate >= kRates.size() || bytes < kFrameHeaderBytes) return std::nullopt;
  return Frame{MediaKind::aac, bytes, 1024 * ((big_endian(header, 6, 1) & 3) + 1), kRates[rate]};
}

/// MPEG audio layers II and III.
std::optional<Frame> mpeg_frame(std::uint64_t bits) {
  using Kilobits = std::array<std::uint64_t, 15>;
  constexpr Kilobits kLayer2{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384};
  constexpr Kilobits kLayer3{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320};
  constexpr Kilobits kLowRates{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
  constexpr std::array<std::uint64_t, 3> kRates{44100, 48000, 32000};
  const std::uint64_t version = bits >> 19 & 3;  // 3: MPEG-1, 2: MPEG-2, 0: MPEG-2.5
  const std::uint64_t layer = 4 - (bits >> 17 & 3);
  const std::uint64_t bit_rate = bits >> 12 & 15;
  const std::uint64_t rate_index = bits >> 10 & 3;
  if (version == 1 || (layer != 2 && layer != 3) || bit_rate == 0 || bit_rate == 15 ||
      rate_index == 3) {
    return std::nullopt;
  }
  const bool is_mpeg1 = version == 3;
  const std::uint64_t rate = kRates[rate_index] / (is_mpeg1 ? 1 : version == 2 ? 2 : 4);
  const std::uint64_t samples = is_mpeg1 || layer == 2 ? 1152 : 576;
  const Kilobits& kilobits = !is_mpeg1 ? kLowRates : layer == 2 ? kLayer2 : kLayer3;
  const std::uint64_t padding = bits >> 9 & 1;
  return Frame{MediaKind::mp3, samples * 125 * kilobits[bit_rate] / rate + padding, samples, rate};
}

std::optional<Frame> frame_at(std::string_view bytes, std::size_t offset = 0) {
  if (bytes.size() < offset + kFrameHeaderBytes) return std::nullopt;
  const std::uint64_t bits = big_endian(bytes, offset, 4);
  if (bits >> 21 != 0x7FF) return std::nullopt;
  return (bits >> 16 & 0xF6) == 0xF0 ? aac_frame(bytes.substr(offset)) : mpeg_frame(bits);
}

/// One header alone may be chance, so the following ones must agree with it.
bool starts_run(std::string_view bytes, const Frame& first, int followers) {
  for (std::size_t offset = first.bytes; followers > 0; --followers) {
    const auto next = frame_at(bytes, offset);
    if (!next || !next->continues(first)) return false;
    offset += next->bytes;
  }
  return true;
}

/// If an MP3's first frame is a length header, the samples that are not music: its own, and the
/// encoder's delay and padding where it gives them.
std::uint64_t silent_samples(std::string_view bytes, const Frame& frame) {
  if (has_at(bytes, 36, "VBRI")) return frame.samples;
  for (const std::size_t tag : {13U, 21U, 36U}) {
    if (!has_at(bytes, tag, "Xing") && !has_at(bytes, tag, "Info")) continue;
    const std::uint64_t flags = big_endian(bytes, tag + 4, 4);
    const std::size_t encoder = tag + 8 + 4 * (flags & 1) + 4 * (flags >> 1 & 1) +
                                100 * (flags >> 2 & 1) + 4 * (flags >> 3 & 1);
    const bool has_gaps = has_at(bytes, encoder, "LAME") || has_at(bytes, encoder, "Lav");
    const std::uint64_t gaps = has_gaps ? big_endian(bytes, encoder + 21, 3) : 0;
    return frame.samples + (gaps >> 12) + (gaps & 0xFFF);
  }
  return 0;
}

std::optional<double> frame_stream_seconds(ByteStream& stream) {
  std::optional<Frame> first;
  std::uint64_t samples = 0;
  std::uint64_t silent = 0;
  bool is_in_step = false;
  while (stream.skip_to('\xFF')) {
    const auto frame = frame_at(stream.peek(kFrameHeaderBytes));
    is_in_step =
        frame && (!first || frame->continues(*first)) &&
        (is_in_step || starts_run(stream.peek(frame->bytes + kFrameHeaderBytes), *frame, 1));
    if (!is_in_step) {
      stream.skip(1);
      continue;
    }
    if (!first) {
      first = frame;
      silent = silent_samples(stream.peek(frame->bytes), *frame);
    }
    if (stream.skip(frame->bytes) == frame->bytes) samples += frame->samples;
    is_in_step = stream.peek(1) == "\xFF";
  }
  return seconds_of(samples - std::min(silent, samples), first ? first->rate : 0);
}

/// The position of the first logical stream's last whole page.
std::optional<double> ogg_seconds(MediaKind kind, ByteStream& stream) {
  constexpr std::size_t kPageHeaderBytes = 27;
  const std::string_view head = stream.peek(512);
  const std::size_t packet = kPageHeaderBytes + big_endian(head, 26, 1);
  const bool is_opus = kind == MediaKind::opus;
  const std::uint64_t rate = is_opus ? 48000 : little_endian(head, packet + 12, 4);
  const std::uint64_t lead_in = is_opus ? little_endian(head, packet + 10, 2) : 0;
  const std::uint64_t serial = little_endian(head, 14, 4);
  std::uint64_t samples = 0;
  while (stream.skip_to('O')) {
    const std::string_view page = stream.peek(kPageHeaderBytes + 255);
    if (!page.starts_with("OggS") || page.size() < kPageHeaderBytes) {
      stream.skip(1);
      continue;
    }
    const std::size_t segments = big_endian(page, 26, 1);
    std::uint64_t size = kPageHeaderBytes + segments;
    for (const char lace : page.substr(kPageHeaderBytes, segments)) {
      size += static_cast<unsigned char>(lace);
    }
    const std::uint64_t position = little_endian(page, 6, 8);
    const bool ends_packet = position != std::numeric_limits<std::uint64_t>::max();
    const bool is_ours = little_endian(page, 14, 4) == serial;
    if (stream.skip(size) == size && ends_packet && is_ours) samples = position;
  }
  return seconds_of(samples - std::min(lead_in, samples), rate);
}

std::optional<double> wav_seconds(ByteStream& stream) {
  std::uint64_t bytes_a_second = 0;
  stream.skip(12);
  for (auto chunk = stream.peek(20); chunk.size() >= 8; chunk = stream.peek(20)) {
    const std::uint64_t size = little_endian(chunk, 4, 4);
    if (chunk.starts_with("fmt ")) bytes_a_second = little_endian(chunk, 16, 4);
    const bool is_data = chunk.starts_with("data");
    stream.skip(8);
    // A recorder that could not seek back leaves the size at 0 or at its largest.
    if (is_data) return seconds_of(stream.skip(size == 0 ? UINT64_MAX : size), bytes_a_second);
    stream.skip(size + size % 2);
  }
  return std::nullopt;
}

std::optional<double> flac_seconds(ByteStream& stream) {
  const std::uint64_t bits = big_endian(stream.peek(26), 18, 8);
  const std::uint64_t samples = bits & 0xF'FFFF'FFFF;
  return samples == 0 ? std::nullopt : seconds_of(samples, bits >> 44);
}

std::optional<double> mp4_seconds(ByteStream& stream) {
  for (auto box = stream.peek(40); box.size() == 40; box = stream.peek(40)) {
    if (has_at(box, 4, "mvhd")) {
      return box[8] == 1 ? seconds_of(big_endian(box, 32, 8), big_endian(box, 28, 4))
                         : seconds_of(big_endian(box, 24, 4), big_endian(box, 20, 4));
    }
    const std::uint64_t size =
        big_endian(box, 0, 4) == 1 ? big_endian(box, 8, 8) : big_endian(box, 0, 4);
    if (size < 8) break;
    stream.skip(has_at(box, 4, "moov") ? 8 : size);
  }
  return std::nullopt;
}

}  // namespace

MediaKind frame_stream_kind(std::string_view head) {
  for (std::size_t offset = head.find('\xFF'); offset != std::string_view::npos;
       offset = head.find('\xFF', offset + 1)) {
    const auto frame = frame_at(head, offset);
    if (frame && starts_run(head.substr(offset), *frame, offset == 0 ? 1 : 2)) return frame->kind;
  }
  return MediaKind::unknown;
}

std::optional<double> audio_seconds(MediaKind kind, ByteStream& stream) {
  switch (kind) {
    case MediaKind::vorbis:
    case MediaKind::opus: return ogg_seconds(kind, stream);
    case MediaKind::mp3:
    case MediaKind::aac: return frame_stream_seconds(stream);
    case MediaKind::wav: return wav_seconds(stream);
    case MediaKind::flac: return flac_seconds(stream);
    case MediaKind::m4a:
    case MediaKind::mp4: return mp4_seconds(stream);
    default: return std::nullopt;
  }
}

}  // namespace chartd
