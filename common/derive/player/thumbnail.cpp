#include "common/derive/player/thumbnail.hpp"

#include <webp/encode.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include "common/decode/picture_decoder.hpp"

namespace chartd {
namespace {

constexpr float kThumbnailQuality = 75;

PictureSize thumbnail_size(PictureSize source, std::int64_t max_pixels) {
  const auto width = static_cast<double>(source.width);
  const auto height = static_cast<double>(source.height);
  const double scale = std::min({1.0, std::sqrt(static_cast<double>(max_pixels) / (width * height)),
                                 WEBP_MAX_DIMENSION / std::max(width, height)});
  return {.width = std::max<std::int64_t>(std::llround(width * scale), 1),
          .height = std::max<std::int64_t>(std::llround(height * scale), 1)};
}

/// It spoils the pixels of `source`, which saves a copy at full size.
std::optional<std::string> scaled_webp(const Picture& source, PictureSize size) {
  // libwebp then finds alpha in its place, and it scales the three colours alike.
  static_assert(std::endian::native == std::endian::little);
  WebPPicture scaled{};
  if (WebPPictureInit(&scaled) == 0) return std::nullopt;
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> cleanup(&scaled, WebPPictureFree);
  scaled.use_argb = 1;
  scaled.argb = reinterpret_cast<std::uint32_t*>(source.pixels().data());
  scaled.width = scaled.argb_stride = static_cast<int>(source.size().width);
  scaled.height = static_cast<int>(source.size().height);
  if (WebPPictureRescale(&scaled, static_cast<int>(size.width), static_cast<int>(size.height)) == 0)
    return std::nullopt;

  std::uint8_t* bytes = nullptr;
  const std::size_t byte_count = WebPEncodeRGBA(
      reinterpret_cast<const std::uint8_t*>(scaled.argb), scaled.width, scaled.height,
      scaled.argb_stride * static_cast<int>(Picture::kPixelBytes), kThumbnailQuality, &bytes);
  const std::unique_ptr<std::uint8_t, void (*)(void*)> file(bytes, WebPFree);
  if (byte_count == 0) return std::nullopt;
  return std::string(reinterpret_cast<const char*>(bytes), byte_count);
}

}  // namespace

std::optional<std::string> thumbnail_of(std::string_view picture, const ThumbnailLimits& limits,
                                        const std::stop_token& stop) {
  const DecodedPicture decoded = decode_picture(picture, limits.max_source_pixels, stop);
  if (!decoded) return std::nullopt;
  return scaled_webp(*decoded, thumbnail_size(decoded->size(), limits.max_pixels));
}

}  // namespace chartd
