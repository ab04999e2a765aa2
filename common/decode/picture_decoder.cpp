#include "common/decode/picture_decoder.hpp"

#include <png.h>

#include "common/base/byte_stream.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/decode/picture_formats.hpp"

namespace chartd {
namespace {

DecodedPicture decode_png(const PictureInput& input) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_imagep)> cleanup(&image, png_image_free);
  if (png_image_begin_read_from_memory(&image, input.data(), input.bytes.size()) == 0) {
    return damaged_picture(image.message);
  }
  const PictureSize size{.width = image.width, .height = image.height};
  if (auto fault = input.size_fault(size)) return tl::unexpected(std::move(*fault));
  Picture picture(size);
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  if (png_image_finish_read(&image, nullptr, picture.pixels().data(), 0, nullptr) == 0) {
    return damaged_picture(image.message);
  }
  return picture;
}

/// Plain pixels have no structure to break, so their length is all that can be wrong.
DecodeFault bmp_fault(std::string_view bytes, PictureSize size) {
  constexpr std::uint64_t kPlainHeaderBytes = 40;
  constexpr std::uint64_t kBitFields = 3;
  const std::uint64_t pixels_offset = little_endian(bytes, /*offset=*/10, /*size=*/4);
  const std::uint64_t header_bytes = little_endian(bytes, /*offset=*/14, /*size=*/4);
  const std::uint64_t pixel_bits = little_endian(bytes, /*offset=*/28, /*size=*/2);
  const std::uint64_t compression = little_endian(bytes, /*offset=*/30, /*size=*/4);
  const bool is_plain =
      header_bytes >= kPlainHeaderBytes && (compression == 0 || compression == kBitFields);
  const std::uint64_t least_bytes =
      pixels_offset + static_cast<std::uint64_t>(size.width * size.height) * pixel_bits / 8;
  if (!is_plain || bytes.size() >= least_bytes) return {.kind = DecodeFault::Kind::unsupported};
  return {.kind = DecodeFault::Kind::damaged, .reason = {"it is cut short", "文件不完整"}};
}

}  // namespace

Picture::Picture(PictureSize size)
    : size_(size),
      pixels_(std::make_unique_for_overwrite<std::uint8_t[]>(
          static_cast<std::size_t>(size.width * size.height) * kPixelBytes)) {}

std::optional<DecodeFault> PictureInput::size_fault(PictureSize size) const {
  if (size.width <= 0 || size.height <= 0) {
    return DecodeFault{.kind = DecodeFault::Kind::damaged,
                       .reason = {"it has no pixels", "其中没有像素"}};
  }
  if (size.width <= max_pixels / size.height) return std::nullopt;
  return DecodeFault{.kind = DecodeFault::Kind::too_large,
                     .reason = say("it claims {} × {} pixels", "它声明的尺寸为 {} × {} 像素",
                                   size.width, size.height)};
}

tl::unexpected<DecodeFault> damaged_picture(std::string_view message) {
  return tl::unexpected(
      DecodeFault{.kind = DecodeFault::Kind::damaged,
                  .reason = say("it is cut short or corrupt ({})", "文件不完整或数据有误（{}）",
                                printable(message))});
}

DecodedPicture decode_picture(std::string_view bytes, std::int64_t max_pixels,
                              const std::stop_token& stop) {
  throw_if_stopped(stop);
  const PictureInput input{.bytes = bytes, .max_pixels = max_pixels, .stop = stop};
  ByteStream stream(memory_source(bytes));
  const Media media = probe_media(stream);
  if (media.size) {
    if (auto fault = input.size_fault(*media.size)) return tl::unexpected(std::move(*fault));
    if (media.kind == MediaKind::bmp) return tl::unexpected(bmp_fault(bytes, *media.size));
  }
  switch (media.kind) {
    case MediaKind::png: return decode_png(input);
    case MediaKind::jpeg: return decode_jpeg(input);
    case MediaKind::gif: return decode_gif(input);
    case MediaKind::webp: return decode_webp(input);
    default: return tl::unexpected(DecodeFault{.kind = DecodeFault::Kind::unsupported});
  }
}

}  // namespace chartd
