#include "common/package/media.hpp"

#include <algorithm>
#include <array>

#include "common/base/text.hpp"
#include "common/package/audio_length.hpp"
#include "common/package/gif.hpp"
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
    {.kind = unknown, .name = ""},
    {.kind = vorbis, .name = "Ogg Vorbis", .mime = "audio/ogg"},
    {.kind = opus, .name = "Opus", .mime = "audio/ogg"},
    {.kind = mp3, .name = "MP3", .mime = "audio/mpeg"},
    {.kind = wav, .name = "WAV", .mime = "audio/wav"},
    {.kind = flac, .name = "FLAC", .mime = "audio/flac"},
    {.kind = m4a, .name = "M4A", .mime = "audio/mp4"},
    {.kind = aac, .name = "AAC", .mime = "audio/aac"},
    {.kind = png, .name = "PNG", .mime = "image/png"},
    {.kind = jpeg, .name = "JPEG", .mime = "image/jpeg"},
    {.kind = gif, .name = "GIF", .mime = "image/gif"},
    {.kind = bmp, .name = "BMP", .mime = "image/bmp"},
    {.kind = webp, .name = "WebP", .mime = "image/webp"},
    {.kind = tiff, .name = "TIFF", .mime = "image/tiff"},
    {.kind = avif, .name = "AVIF", .mime = "image/avif"},
    {.kind = heic, .name = "HEIC", .mime = "image/heic"},
    {.kind = psd, .name = "Photoshop"},
    {.kind = mp4, .name = "MP4", .mime = "video/mp4"},
    {.kind = webm, .name = "WebM", .mime = "video/webm"},
    {.kind = avi, .name = "AVI", .mime = "video/x-msvideo"},
    {.kind = font, .name = "TrueType/OpenType", .mime = "font/sfnt"},
    {.kind = zip, .name = "zip"},
    {.kind = rar, .name = "RAR"},
    {.kind = seven_zip, .name = "7z"},
    {.kind = gzip, .name = "gzip"},
    {.kind = tar, .name = "tar"},
    {.kind = markup, .name = "HTML/XML"},
});

struct Signature {
  MediaKind kind;
  std::string_view magic;
  std::size_t offset = 0;
  std::string_view container{};  ///< what the file must also start with
};

constexpr auto kSignatures = std::to_array<Signature>({
    {.kind = wav, .magic = "WAVE", .offset = 8, .container = "RIFF"},
    {.kind = wav, .magic = "WAVE", .offset = 8, .container = "RF64"},
    {.kind = webp, .magic = "WEBP", .offset = 8, .container = "RIFF"},
    {.kind = avi, .magic = "AVI ", .offset = 8, .container = "RIFF"},
    {.kind = flac, .magic = "fLaC"},
    {.kind = mp3, .magic = "ID3"},
    {.kind = png, .magic = "\x89PNG\r\n\x1A\n"},
    {.kind = jpeg, .magic = "\xFF\xD8\xFF"},
    {.kind = gif, .magic = "GIF87a"},
    {.kind = gif, .magic = "GIF89a"},
    {.kind = bmp, .magic = "\0\0\0"sv, .offset = 15, .container = "BM"},
    {.kind = tiff, .magic = "II*\0"sv},
    {.kind = tiff, .magic = "MM\0*"sv},
    {.kind = psd, .magic = "8BPS"},
    {.kind = avif, .magic = "ftypavi", .offset = 4},
    {.kind = heic, .magic = "ftyphei", .offset = 4},
    {.kind = heic, .magic = "ftypmif1", .offset = 4},
    {.kind = m4a, .magic = "ftypM4A", .offset = 4},
    {.kind = m4a, .magic = "ftypM4B", .offset = 4},
    {.kind = mp4, .magic = "ftyp", .offset = 4},
    {.kind = webm, .magic = "\x1A\x45\xDF\xA3"},
    {.kind = font, .magic = "\0\1\0\0\0"sv},
    {.kind = font, .magic = "OTTO"},
    {.kind = zip, .magic = "PK\3\4"},
    {.kind = zip, .magic = "PK\5\6"},
    {.kind = zip, .magic = "PK\7\x08"},
    {.kind = rar, .magic = "Rar!\x1A\x07"},
    {.kind = seven_zip, .magic = "7z\xBC\xAF\x27\x1C"},
    {.kind = gzip, .magic = "\x1F\x8B"},
    {.kind = tar, .magic = "ustar", .offset = 257},
});

const Description& description_of(MediaKind kind) {
  return *std::ranges::find(kDescriptions, kind, &Description::kind);
}

MediaKind ogg_kind(std::string_view head) {
  const std::size_t packet = first_ogg_packet(head);
  if (has_at(head, packet, "\1vorbis")) return vorbis;
  return has_at(head, packet, "OpusHead") ? opus : unknown;
}

/// Passes over ID3v2 tags, which may hold a picture of megabytes. False if there is none.
bool skip_id3_tags(ByteStream& stream) {
  constexpr std::size_t kHeaderBytes = 10;  // a footer is as long
  constexpr std::size_t kFlagsOffset = 5;
  constexpr std::size_t kSizeOffset = 6;
  constexpr char kFooterFlag = 0x10;
  bool was_tagged = false;
  while (true) {
    const std::string_view header = stream.peek(kHeaderBytes);
    if (header.size() < kHeaderBytes || !header.starts_with("ID3")) return was_tagged;
    std::uint64_t size = 0;  // given in 7 bits of each byte
    for (const char byte : header.substr(kSizeOffset)) size = (size << 7) | (byte & 0x7F);
    const bool has_footer = (header[kFlagsOffset] & kFooterFlag) != 0;
    stream.skip(kHeaderBytes + size + (has_footer ? kHeaderBytes : 0));
    was_tagged = true;
  }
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
  Media media{.kind = media_kind(stream.peek(kMediaHeadBytes))};
  if (was_tagged && media.kind == unknown) media.kind = mp3;
  if (is_picture(media.kind)) {
    media.size = picture_size(media.kind, stream);
    if (media.kind == gif) media.animation = gif_animation(stream);
  } else {
    media.seconds = audio_seconds(media.kind, stream);
  }
  return media;
}

}  // namespace chartd
