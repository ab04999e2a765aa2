#include "common/package/picture_size.hpp"

#include <cstdlib>

namespace chartd {
namespace {

std::optional<PictureSize> sized(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) return std::nullopt;
  return PictureSize{static_cast<std::int64_t>(width), static_cast<std::int64_t>(height)};
}

/// Walks the segments to the frame header, past any thumbnail in the Exif data.
std::optional<PictureSize> jpeg_size(ByteStream& stream) {
  while (stream.skip_to('\xFF')) {
    const std::string_view segment = stream.peek(9);
    if (segment.size() < 9) break;
    const std::uint64_t marker = big_endian(segment, 1, 1);
    const bool is_table = marker == 0xC4 || marker == 0xC8 || marker == 0xCC;
    if (marker >= 0xC0 && marker <= 0xCF && !is_table) {
      return sized(big_endian(segment, 7, 2), big_endian(segment, 5, 2));
    }
    const bool has_length = marker > 1 && marker != 0xFF && (marker < 0xD0 || marker > 0xD9);
    stream.skip(has_length ? 2 + big_endian(segment, 2, 2) : 1);
  }
  return std::nullopt;
}

std::optional<PictureSize> bmp_size(std::string_view head) {
  constexpr std::uint64_t kOs2HeaderBytes = 12;
  if (little_endian(head, 14, 4) == kOs2HeaderBytes) {
    return sized(little_endian(head, 18, 2), little_endian(head, 20, 2));
  }
  // A negative height means that the rows run from the top.
  const std::int64_t height = static_cast<std::int32_t>(little_endian(head, 22, 4));
  return sized(little_endian(head, 18, 4), std::abs(height));
}

std::optional<PictureSize> webp_size(std::string_view head) {
  constexpr std::uint64_t kFourteenBits = 0x3FFF;
  if (has_at(head, 12, "VP8X")) {
    return sized(little_endian(head, 24, 3) + 1, little_endian(head, 27, 3) + 1);
  }
  if (has_at(head, 12, "VP8L")) {
    const std::uint64_t bits = little_endian(head, 21, 4);
    return sized((bits & kFourteenBits) + 1, (bits >> 14 & kFourteenBits) + 1);
  }
  return sized(little_endian(head, 26, 2) & kFourteenBits,
               little_endian(head, 28, 2) & kFourteenBits);
}

}  // namespace

std::optional<PictureSize> picture_size(MediaKind kind, ByteStream& stream) {
  const std::string_view head = stream.peek(32);
  switch (kind) {
    case MediaKind::png:
      if (!has_at(head, 12, "IHDR")) return std::nullopt;
      return sized(big_endian(head, 16, 4), big_endian(head, 20, 4));
    case MediaKind::gif: return sized(little_endian(head, 6, 2), little_endian(head, 8, 2));
    case MediaKind::bmp: return bmp_size(head);
    case MediaKind::webp: return webp_size(head);
    case MediaKind::jpeg: return jpeg_size(stream);
    default: return std::nullopt;
  }
}

}  // namespace chartd
