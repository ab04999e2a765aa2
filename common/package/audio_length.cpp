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
/// What the 13 bits of an ADTS header can say. An MP3's frames are shorter.
constexpr std::size_t kMostFrameBytes = 8191;
/// Junk is more common than a change of the sample rate, so that needs more proof.
constexpr int kFollowersOfNewRate = 3;

/// `count` bits of a number, from bit `lowest` up.
constexpr std::uint64_t bit_field(std::uint64_t bits, int lowest, int count) {
  return (bits >> lowest) & ((std::uint64_t{1} << count) - 1);
}

/// From an ADTS header.
std::optional<Frame> aac_frame(std::string_view header) {
  constexpr std::array<std::uint64_t, 12> kRates{96000, 88200, 64000, 48000, 44100, 32000,
                                                 24000, 22050, 16000, 12000, 11025, 8000};
  constexpr std::uint64_t kSamplesPerBlock = 1024;
  const std::size_t rate_index = bit_field(big_endian(header, 2, 1), 2, 4);
  const std::size_t bytes = bit_field(big_endian(header, 3, 3), 5, 13);
  const std::uint64_t blocks = bit_field(big_endian(header, 6, 1), 0, 2) + 1;
  if (rate_index >= kRates.size() || bytes < kFrameHeaderBytes) return std::nullopt;
  return Frame{.kind = MediaKind::aac,
               .bytes = bytes,
               .samples = kSamplesPerBlock * blocks,
               .rate = kRates[rate_index]};
}

/// MPEG audio layers II and III.
std::optional<Frame> mpeg_frame(std::uint64_t bits) {
  enum Version { mpeg2_5, reserved, mpeg2, mpeg1 };
  using Kilobits = std::array<std::uint64_t, 15>;
  constexpr Kilobits kLayer2{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384};
  constexpr Kilobits kLayer3{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320};
  constexpr Kilobits kLowRates{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
  constexpr std::array<std::uint64_t, 3> kMpeg1Rates{44100, 48000, 32000};
  constexpr std::uint64_t kBytesPerKilobit = 125;
  const auto version = static_cast<Version>(bit_field(bits, 19, 2));
  const std::uint64_t layer = 4 - bit_field(bits, 17, 2);
  const std::uint64_t bit_rate_index = bit_field(bits, 12, 4);
  const std::uint64_t rate_index = bit_field(bits, 10, 2);
  const std::uint64_t padding_bytes = bit_field(bits, 9, 1);
  if (version == reserved || (layer != 2 && layer != 3) || bit_rate_index == 0 ||
      bit_rate_index >= kLayer3.size() || rate_index >= kMpeg1Rates.size()) {
    return std::nullopt;
  }
  std::uint64_t rate = kMpeg1Rates[rate_index];
  if (version == mpeg2) rate /= 2;
  if (version == mpeg2_5) rate /= 4;
  const std::uint64_t samples = version == mpeg1 || layer == 2 ? 1152 : 576;
  const Kilobits& mpeg1_kilobits = layer == 2 ? kLayer2 : kLayer3;
  const std::uint64_t kilobits = (version == mpeg1 ? mpeg1_kilobits : kLowRates)[bit_rate_index];
  return Frame{.kind = MediaKind::mp3,
               .bytes = samples * kBytesPerKilobit * kilobits / rate + padding_bytes,
               .samples = samples,
               .rate = rate};
}

std::optional<Frame> frame_at(std::string_view bytes, std::size_t offset = 0) {
  if (bytes.size() < offset + kFrameHeaderBytes) return std::nullopt;
  const std::uint64_t bits = big_endian(bytes, offset, 4);
  const bool has_sync_word = bit_field(bits, 21, 11) == 0x7FF;
  if (!has_sync_word) return std::nullopt;
  // AAC's sync word has a twelfth bit, and its layer is 0.
  const bool is_aac = bit_field(bits, 20, 1) == 1 && bit_field(bits, 17, 2) == 0;
  return is_aac ? aac_frame(bytes.substr(offset)) : mpeg_frame(bits);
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
  constexpr std::size_t kVbriOffset = 36;
  // Which of these applies depends on the MPEG version and the number of channels.
  constexpr std::array<std::size_t, 3> kXingOffsets{13, 21, 36};
  // Each is there if its flag is set: the frame count, the byte count, a seek table and a quality.
  constexpr std::array<std::size_t, 4> kOptionalFieldBytes{4, 4, 100, 4};
  constexpr std::size_t kGapsOffset = 21;  // in the encoder's tag
  if (has_at(bytes, kVbriOffset, "VBRI")) return frame.samples;
  for (const std::size_t tag : kXingOffsets) {
    if (!has_at(bytes, tag, "Xing") && !has_at(bytes, tag, "Info")) continue;
    const std::uint64_t flags = big_endian(bytes, tag + 4, 4);
    std::size_t encoder_tag = tag + 8;
    for (int field = 0; field < std::ssize(kOptionalFieldBytes); ++field) {
      if (bit_field(flags, field, 1) == 1) encoder_tag += kOptionalFieldBytes[field];
    }
    const bool has_gaps = has_at(bytes, encoder_tag, "LAME") || has_at(bytes, encoder_tag, "Lav");
    const std::uint64_t gaps = has_gaps ? big_endian(bytes, encoder_tag + kGapsOffset, 3) : 0;
    const std::uint64_t delay = bit_field(gaps, 12, 12);
    const std::uint64_t padding = bit_field(gaps, 0, 12);
    return frame.samples + delay + padding;
  }
  return 0;
}

std::optional<double> frame_stream_seconds(ByteStream& stream) {
  std::optional<Frame> last;
  double earlier_seconds = 0;  // at other sample rates, as in files that were joined
  std::uint64_t samples = 0;
  std::uint64_t silent = 0;
  bool is_in_sync = false;
  const auto seconds_so_far = [&] {
    return earlier_seconds + seconds_of(samples - std::min(silent, samples), last->rate).value();
  };
  while (stream.skip_to('\xFF')) {
    const auto frame = frame_at(stream.peek(kFrameHeaderBytes));
    const bool changes_rate = frame && last && !frame->continues(*last);
    const int followers = changes_rate ? kFollowersOfNewRate : 1;
    is_in_sync = frame && (!last || frame->kind == last->kind) &&
                 ((is_in_sync && !changes_rate) ||
                  starts_run(stream.peek(followers * kMostFrameBytes + kFrameHeaderBytes), *frame,
                             followers));
    if (!is_in_sync) {
      stream.skip(1);
      continue;
    }
    if (!last) silent = silent_samples(stream.peek(frame->bytes), *frame);
    if (changes_rate) {
      earlier_seconds = seconds_so_far();
      samples = silent = 0;
    }
    last = frame;
    if (stream.skip(frame->bytes) == frame->bytes) samples += frame->samples;
    is_in_sync = stream.peek(1) == "\xFF";
  }
  return last ? std::optional(seconds_so_far()) : std::nullopt;
}

constexpr std::size_t kOggHeaderBytes = 27;
constexpr std::size_t kMaxOggSegments = 255;

std::size_t ogg_segment_count(std::string_view page) { return big_endian(page, 26, 1); }
std::uint64_t ogg_stream_serial(std::string_view page) { return little_endian(page, 14, 4); }
std::uint64_t ogg_sample_position(std::string_view page) { return little_endian(page, 6, 8); }

/// From the sample position of the first logical stream's last complete page.
std::optional<double> ogg_seconds(MediaKind kind, ByteStream& stream) {
  constexpr std::size_t kHeadBytes = 512;
  constexpr std::uint64_t kOpusRate = 48000;
  const std::string_view head = stream.peek(kHeadBytes);
  const std::size_t packet = first_ogg_packet(head);
  const bool is_opus = kind == MediaKind::opus;
  const std::uint64_t rate = is_opus ? kOpusRate : little_endian(head, packet + 12, 4);
  const std::uint64_t pre_skip = is_opus ? little_endian(head, packet + 10, 2) : 0;
  const std::uint64_t serial = ogg_stream_serial(head);
  std::uint64_t samples = 0;
  while (stream.skip_to('O')) {
    const std::string_view page = stream.peek(kOggHeaderBytes + kMaxOggSegments);
    if (!page.starts_with("OggS") || page.size() < kOggHeaderBytes) {
      stream.skip(1);
      continue;
    }
    std::uint64_t size = first_ogg_packet(page);
    for (const char segment_size : page.substr(kOggHeaderBytes, ogg_segment_count(page))) {
      size += static_cast<unsigned char>(segment_size);
    }
    const std::uint64_t position = ogg_sample_position(page);
    const bool ends_packet = position != std::numeric_limits<std::uint64_t>::max();
    const bool is_first_stream = ogg_stream_serial(page) == serial;
    if (stream.skip(size) == size && ends_packet && is_first_stream) samples = position;
  }
  return seconds_of(samples - std::min(pre_skip, samples), rate);
}

std::optional<double> wav_seconds(ByteStream& stream) {
  constexpr std::size_t kRiffHeaderBytes = 12;
  constexpr std::size_t kChunkHeaderBytes = 8;
  constexpr std::size_t kByteRateOffset = 16;  // in the format chunk
  std::uint64_t bytes_a_second = 0;
  stream.skip(kRiffHeaderBytes);
  while (true) {
    const std::string_view chunk = stream.peek(kByteRateOffset + 4);
    if (chunk.size() < kChunkHeaderBytes) return std::nullopt;
    const std::uint64_t size = little_endian(chunk, 4, 4);
    if (chunk.starts_with("fmt ")) bytes_a_second = little_endian(chunk, kByteRateOffset, 4);
    const bool is_data = chunk.starts_with("data");
    stream.skip(kChunkHeaderBytes);
    // A recorder that could not seek back leaves the size at 0 or at its largest.
    if (is_data) return seconds_of(stream.skip(size == 0 ? UINT64_MAX : size), bytes_a_second);
    stream.skip(size + size % 2);  // a chunk is padded to an even size
  }
}

std::optional<double> flac_seconds(ByteStream& stream) {
  constexpr std::size_t kRateOffset = 18;  // in STREAMINFO, which is always the first block
  const std::uint64_t bits = big_endian(stream.peek(kRateOffset + 8), kRateOffset, 8);
  const std::uint64_t rate = bit_field(bits, 44, 20);
  const std::uint64_t samples = bit_field(bits, 0, 36);
  return samples == 0 ? std::nullopt : seconds_of(samples, rate);
}

/// From the movie header, the box mvhd inside the box moov.
std::optional<double> mp4_seconds(ByteStream& stream) {
  constexpr std::size_t kBoxHeaderBytes = 8;
  constexpr std::size_t kNeededBytes = 40;
  constexpr std::uint64_t kLongSizeFollows = 1;
  for (auto box = stream.peek(kNeededBytes); box.size() == kNeededBytes;
       box = stream.peek(kNeededBytes)) {
    if (has_at(box, 4, "mvhd")) {
      const bool has_long_times = box[kBoxHeaderBytes] == 1;
      const std::uint64_t time_scale = big_endian(box, has_long_times ? 28 : 20, 4);
      const std::uint64_t duration =
          has_long_times ? big_endian(box, 32, 8) : big_endian(box, 24, 4);
      return seconds_of(duration, time_scale);
    }
    std::uint64_t size = big_endian(box, 0, 4);
    if (size == kLongSizeFollows) size = big_endian(box, kBoxHeaderBytes, 8);
    if (size < kBoxHeaderBytes) break;
    stream.skip(has_at(box, 4, "moov") ? kBoxHeaderBytes : size);
  }
  return std::nullopt;
}

}  // namespace

std::size_t first_ogg_packet(std::string_view page) {
  return kOggHeaderBytes + ogg_segment_count(page);
}

MediaKind frame_stream_kind(std::string_view head) {
  for (std::size_t offset = head.find('\xFF'); offset != std::string_view::npos;
       offset = head.find('\xFF', offset + 1)) {
    const auto frame = frame_at(head, offset);
    // A header that is not at the very start is more likely to be chance.
    const int followers = offset == 0 ? 1 : 2;
    if (frame && starts_run(head.substr(offset), *frame, followers)) return frame->kind;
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
