#include "common/package/picture_size.hpp"

#include <cstdlib>

namespace chartd {
namespace {

std::optional<PictureSize> width_and_height(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) return std::nullopt;
  return PictureSize{.width = static_cast<std::int64_t>(width),
                     .height = static_cast<std::int64_t>(height)};
}

/// SOF0 to SOF15. Three markers in their range stand for other things.
bool is_jpeg_frame_header(std::uint64_t marker) {
  return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

/// All but stuffing, padding, TEM, the restart markers, and the start and end of the image.
bool jpeg_marker_has_length(std::uint64_t marker) {
  return marker > 1 && marker != 0xFF && (marker < 0xD0 || marker > 0xD9);
}

/// Walks the segments to the frame header, past any thumbnail in the Exif data.
std::optional<PictureSize> jpeg_size(ByteStream& stream) {
  constexpr std::size_t kMarkerBytes = 2;
  constexpr std::size_t kHeightOffset = 5;
  constexpr std::size_t kWidthOffset = 7;
  constexpr std::size_t kNeededBytes = kWidthOffset + 2;
  while (stream.skip_to('\xFF')) {
    const std::string_view segment = stream.peek(kNeededBytes);
    if (segment.size() < kNeededBytes) break;
    const std::uint64_t marker = big_endian(segment, 1, 1);
    if (is_jpeg_frame_header(marker)) {
      return width_and_height(big_endian(segment, kWidthOffset, 2),
                              big_endian(segment, kHeightOffset, 2));
    }
    const std::uint64_t length = big_endian(segment, kMarkerBytes, 2);
    stream.skip(jpeg_marker_has_length(marker) ? kMarkerBytes + length : 1);
  }
  return std::nullopt;
}

std::optional<PictureSize> bmp_size(std::string_view head) {
  constexpr std::uint64_t kOs2HeaderBytes = 12;
  if (little_endian(head, 14, 4) == kOs2HeaderBytes) {
    return width_and_height(little_endian(head, 18, 2), little_endian(head, 20, 2));
  }
  // A negative height means that the rows run from the top.
  const std::int64_t height = static_cast<std::int32_t>(little_endian(head, 22, 4));
  return width_and_height(little_endian(head, 18, 4), std::abs(height));
}

std::optional<PictureSize> webp_size(std::string_view head) {
  constexpr std::uint64_t kFourteenBits = 0x3FFF;
  if (has_at(head, 12, "VP8X")) {
    return width_and_height(little_endian(head, 24, 3) + 1, little_endian(head, 27, 3) + 1);
  }
  if (has_at(head, 12, "VP8L")) {
    const std::uint64_t bits = little_endian(head, 21, 4);
    return width_and_height((bits & kFourteenBits) + 1, (bits >> 14 & kFourteenBits) + 1);
  }
  return width_and_height(little_endian(head, 26, 2) & kFourteenBits,
                          little_endian(head, 28, 2) & kFourteenBits);
}

}  // namespace

std::optional<PictureSize> picture_size(MediaKind kind, ByteStream& stream) {
  constexpr std::size_t kHeaderBytes = 32;
  const std::string_view head = stream.peek(kHeaderBytes);
  switch (kind) {
    case MediaKind::png:
      if (!has_at(head, 12, "IHDR")) return std::nullopt;
      return width_and_height(big_endian(head, 16, 4), big_endian(head, 20, 4));
    case MediaKind::gif:
      return width_and_height(little_endian(head, 6, 2), little_endian(head, 8, 2));
    case MediaKind::bmp: return bmp_size(head);
    case MediaKind::webp: return webp_size(head);
    case MediaKind::jpeg: return jpeg_size(stream);
    default: return std::nullopt;
  }
}

}  // namespace chartd
