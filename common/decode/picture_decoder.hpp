#pragma once

#include <tl/expected.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <string_view>

#include "common/decode/decode_fault.hpp"
#include "common/package/media.hpp"

namespace chartd {

/// Rows from the top, with red, green, blue and straight alpha in a byte each.
class Picture {
 public:
  static constexpr std::size_t kPixelBytes = 4;

  /// The pixels are not set, so that a file that only claims a size uses no memory.
  explicit Picture(PictureSize size);

  PictureSize size() const { return size_; }
  std::size_t row_bytes() const { return static_cast<std::size_t>(size_.width) * kPixelBytes; }
  std::span<std::uint8_t> pixels() const {
    return {pixels_.get(), row_bytes() * static_cast<std::size_t>(size_.height)};
  }
  std::span<std::uint8_t> row(std::size_t y) const {
    return pixels().subspan(y * row_bytes(), row_bytes());
  }

 private:
  PictureSize size_;
  std::unique_ptr<std::uint8_t[]> pixels_;
};

using DecodedPicture = tl::expected<Picture, DecodeFault>;

/// Decodes PNG, JPEG, GIF or WebP. Of an animation it decodes every frame, and returns the first.
/// A BMP is unsupported, unless it is cut short. Throws Stopped once a stop is requested. Safe on
/// any thread.
DecodedPicture decode_picture(std::string_view bytes, std::int64_t max_pixels,
                              const std::stop_token& stop = {});

}  // namespace chartd
