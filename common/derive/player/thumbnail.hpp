#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace chartd {

struct ThumbnailLimits {
  std::int64_t max_source_pixels = 0;
  std::int64_t max_pixels = 0;
};

/// The picture as a lossy WebP of the same shape, which is never enlarged. Of an animation it has
/// the first frame. Empty if the picture cannot be decoded. Throws Stopped once a stop is
/// requested.
std::optional<std::string> thumbnail_of(std::string_view picture, const ThumbnailLimits& limits,
                                        const std::stop_token& stop = {});

}  // namespace chartd
