#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string_view>

#include "common/decode/picture_decoder.hpp"

// The parts of decode_picture().

namespace chartd {

struct PictureInput {
  std::string_view bytes;
  std::int64_t max_pixels = 0;
  std::stop_token stop;

  const std::uint8_t* data() const { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

  /// Each decoder asks this of the size that it has read itself, before it allocates.
  std::optional<DecodeFault> size_fault(PictureSize size) const;
};

/// `message` is the library's own, in English.
tl::unexpected<DecodeFault> damaged_picture(std::string_view message);

DecodedPicture decode_jpeg(const PictureInput& input);
DecodedPicture decode_gif(const PictureInput& input);
DecodedPicture decode_webp(const PictureInput& input);

}  // namespace chartd
