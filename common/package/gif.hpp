#pragma once

#include <string>
#include <string_view>

#include "common/base/byte_stream.hpp"
#include "common/package/media.hpp"

namespace chartd {

/// Walks a GIF's blocks, and decodes nothing. Of a damaged file it counts what comes before the
/// damage.
GifAnimation gif_animation(ByteStream& stream);

/// The GIF with 0.1 s for each frame that has no delay, which is how browsers show it.
std::string with_gif_delays(std::string_view gif);

}  // namespace chartd
