#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/base/byte_stream.hpp"

namespace chartd {

// clang-format off
enum class MediaKind : std::uint8_t {
  unknown,
  vorbis, opus, mp3, wav, flac, m4a, aac,
  png, jpeg, gif, bmp, webp, tiff, avif, heic, psd,
  mp4, webm, avi,
  font,
  zip, rar, seven_zip, gzip, tar, markup,
};
// clang-format on

/// media_kind() looks at no more than this many bytes.
inline constexpr std::size_t kMediaHeadBytes = 4096;

/// What a file is, by its first bytes.
MediaKind media_kind(std::string_view head);

/// Never HTML, SVG or script: such a file is application/octet-stream.
std::string_view mime_type(MediaKind kind);

/// As people call it, such as "Ogg Vorbis". Empty for `unknown`.
std::string_view to_string(MediaKind kind);

constexpr bool is_audio(MediaKind kind) {
  return kind >= MediaKind::vorbis && kind <= MediaKind::aac;
}
constexpr bool is_picture(MediaKind kind) {
  return kind >= MediaKind::png && kind <= MediaKind::psd;
}

/// Whether deflating such a file would gain nothing.
constexpr bool is_compressed(MediaKind kind) {
  return kind != MediaKind::unknown && kind != MediaKind::wav && kind != MediaKind::bmp;
}

struct PictureSize {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

struct GifAnimation {
  std::int64_t frames = 0;
  double seconds = 0;  ///< the sum of the frames' delays, which may be 0
};

/// A length or size is empty where the file does not tell it.
struct Media {
  MediaKind kind = MediaKind::unknown;
  std::optional<double> seconds;
  std::optional<PictureSize> size;
  std::optional<GifAnimation> animation;  ///< of a GIF
};

/// Reads headers only, and decodes nothing. It may stop before the stream's end.
Media probe_media(ByteStream& stream);

}  // namespace chartd
