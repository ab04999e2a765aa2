#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>
#include <memory>

#include "common/base/stop.hpp"
#include "common/decode/picture_formats.hpp"

namespace chartd {
namespace {

bool read_still_webp(const PictureInput& input, const Picture& picture) {
  const std::span<std::uint8_t> pixels = picture.pixels();
  return WebPDecodeRGBAInto(input.data(), input.bytes.size(), pixels.data(), pixels.size(),
                            static_cast<int>(picture.row_bytes())) != nullptr;
}

bool read_animated_webp(const PictureInput& input, const Picture& picture) {
  const WebPData data{.bytes = input.data(), .size = input.bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
      info.canvas_width != picture.size().width || info.canvas_height != picture.size().height) {
    return false;
  }
  for (std::uint32_t frame = 0; frame < info.frame_count; ++frame) {
    throw_if_stopped(input.stop);
    std::uint8_t* canvas = nullptr;
    int timestamp = 0;
    if (WebPAnimDecoderGetNext(decoder.get(), &canvas, &timestamp) == 0) return false;
    if (frame == 0) std::copy_n(canvas, picture.pixels().size(), picture.pixels().begin());
  }
  return info.frame_count > 0;
}

}  // namespace

DecodedPicture decode_webp(const PictureInput& input) {
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(input.data(), input.bytes.size(), &features) != VP8_STATUS_OK) {
    return damaged_picture("bad header");
  }
  const PictureSize size{.width = features.width, .height = features.height};
  if (auto fault = input.size_fault(size)) return tl::unexpected(std::move(*fault));
  Picture picture(size);
  const bool is_read = features.has_animation != 0 ? read_animated_webp(input, picture)
                                                   : read_still_webp(input, picture);
  if (!is_read) return damaged_picture("bad pixel data");
  return picture;
}

}  // namespace chartd
