#pragma once

#include <optional>

#include "common/package/media.hpp"

namespace chartd {

/// For PNG, JPEG, GIF, BMP and WebP. Empty for other kinds, and for a broken header.
std::optional<PictureSize> picture_size(MediaKind kind, ByteStream& stream);

}  // namespace chartd
