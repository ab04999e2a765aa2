#include "common/package/media.hpp"

#include <algorithm>
#include <array>

#include "common/base/text.hpp"
#include "common/package/audio_length.hpp"
#include "common/package/picture_size.hpp"

namespace chartd {
namespace {

using namespace std::string_view_literals;
using enum MediaKind;

constexpr std::string_view kOpaque = "application/octet-stream";

struct Description {
  MediaKind kind;
  std::string_view name;
  std::string_view mime = kOpaque;
};

constexpr auto kDescriptions = std::to_array<Description>({
    {unknown, ""},
    {vorbis, "Ogg Vorbis", "audio/ogg"},
    {opus, "Opus", "audio/ogg"},
    {mp3, "MP3", "audio/mpeg"},
    {wav, "WAV", "audio/wav"},
    {flac, "FLAC", "audio/flac"},
    {m4a, "M4A", "audio/mp4"},
    {aac, "AAC", "audio/aac"},
    {png, "PNG", "image/png"},
    {jpeg, "JPEG", "image/jpeg"},
    {gif, "GIF", "image/gif"},
    {bmp, "BMP", "image/bmp"},
    {webp, "WebP", "image/webp"},
    {tiff, "TIFF", "image/tiff"},
    {avif, "AVIF", "image/avif"},
    {heic, "HEIC", "image/heic"},
    {psd, "Photoshop"},
    {mp4, "MP4", "video/mp4"},
    {webm, "WebM", "video/webm"},
    {avi, "AVI", "video/x-msvideo"},
    {font, "TrueType/OpenType", "font/sfnt"},
    {zip, "zip"},
    {rar, "RAR"},
    {seven_zip, "7z"},
    {gzip, "gzip"},
    {tar, "tar"},
    {markup, "HTML/XML"},
});

struct Signature {
  MediaKind kind;
  std::string_view magic;
  std::size_t offset = 0;
  std::string_view container{};  ///< what the file must also start with
};

constexpr auto kSignatures = std::to_array<Signature>({
    {wav, "WAVE", 8, "RIFF"},
    {wav, "WAVE", 8, "RF64"},
    {webp, "WEBP", 8, "RIFF"},
    {avi, "AVI ", 8, "RIFF"},
    {flac, "fLaC"},
    {mp3, "ID3"},
    {png, "\x89PNG\r\n\x1A\n"},
    {jpeg, "\xFF\xD8\xFF"},
    {gif, "GIF87a"},
    {gif, "GIF89a"},
    {bmp, "\0\0\0"sv, 15, "BM"},
    {tiff, "II*\0"sv},
    {tiff, "MM\0*"sv},
    {psd, "8BPS"},
    {avif, "ftypavi", 4},
    {heic, "ftyphei", 4},
    {heic, "ftypmif1", 4},
    {m4a, "ftypM4A", 4},
    {m4a, "ftypM4B", 4},
    {mp4, "ftyp", 4},
    {webm, "\x1A\x45\xDF\xA3"},
    {font, "\0\1\0\0\0"sv},
    {font, "OTTO"},
    {zip, "PK\3\4"},
    {zip, "PK\5\6"},
    {zip, "PK\7\x08"},
    {rar, "Rar!\x1A\x07"},
    {seven_zip, "7z\xBC\xAF\x27\x1C"},
    {gzip, "\x1F\x8B"},
    {tar, "ustar", 257},
});

const Description& description_of(MediaKind kind) {
  return *std::ranges::find(kDescriptions, kind, &Description::kind);
}

MediaKind ogg_kind(std::string_view head) {
  const std::size_t packet = 27 + big_endian(head, 26, 1);
  if (has_at(head, packet, "\1vorbis")) return vorbis;
  return has_at(head, packet, "OpusHead") ? opus : unknown;
}

/// Passes over ID3v2 tags, which may hold a picture of megabytes. False if there is none.
bool skip_id3_tags(ByteStream& stream) {
  bool was_tagged = false;
  for (auto tag = stream.peek(10); tag.size() == 10 && tag.starts_with("ID3");
       tag = stream.peek(10)) {
    std::uint64_t size = 0;
    for (const char byte : tag.substr(6)) size = size << 7 | (byte & 0x7F);
    const bool has_footer = (tag[5] & 0x10) != 0;
    stream.skip(size + (has_footer ? 20 : 10));
    was_tagged = true;
  }
  return was_tagged;
}

}  // namespace

MediaKind media_kind(std::string_view head) {
  head = head.substr(0, kMediaHeadBytes);
  for (const Signature& signature : kSignatures) {
    if (head.starts_with(signature.container) && has_at(head, signature.offset, signature.magic)) {
      return signature.kind;
    }
  }
  if (head.starts_with("OggS")) return ogg_kind(head);
  if (trim(head).starts_with('<')) return markup;
  return frame_stream_kind(head);
}

std::string_view mime_type(MediaKind kind) { return description_of(kind).mime; }

std::string_view to_string(MediaKind kind) { return description_of(kind).name; }

Media probe_media(ByteStream& stream) {
  const bool was_tagged = skip_id3_tags(stream);
  Media media{media_kind(stream.peek(kMediaHeadBytes))};
  if (was_tagged && media.kind == unknown) media.kind = mp3;
  if (is_picture(media.kind)) {
    media.size = picture_size(media.kind, stream);
  } else {
    media.seconds = audio_seconds(media.kind, stream);
  }
  return media;
}

}  // namespace chartd
