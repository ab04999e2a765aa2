#include "common/package/file_ending.hpp"

#include <algorithm>
#include <string>

#include "common/package/media.hpp"

namespace chartd {
namespace {

/// More than the largest page of an Ogg.
constexpr std::uint64_t kEndingBytes = 66'000;

FileEnding ending_of_ogg(std::string_view tail) {
  constexpr std::size_t kFlagsOffset = 5;
  constexpr std::size_t kSegmentCountOffset = 26;
  constexpr std::uint64_t kLastPageFlag = 4;
  const std::string_view page = tail.substr(std::min(tail.rfind("OggS"), tail.size()));
  if ((little_endian(page, kFlagsOffset, 1) & kLastPageFlag) == 0) return FileEnding::cut_short;
  const std::uint64_t segments = little_endian(page, kSegmentCountOffset, 1);
  std::uint64_t page_size = kSegmentCountOffset + 1 + segments;
  for (std::uint64_t i = 1; i <= segments; ++i) {
    page_size += little_endian(page, kSegmentCountOffset + i, 1);
  }
  return page.size() >= page_size ? FileEnding::complete : FileEnding::cut_short;
}

/// A WAV or a WebP gives its size at its start.
FileEnding ending_of_riff(std::string_view head, std::string_view tail, std::uint64_t size) {
  constexpr std::size_t kSizeOffset = 4;
  constexpr std::uint64_t kUncountedBytes = 8;
  constexpr std::uint64_t kUnknownSize = 0xFFFFFFFF;
  constexpr std::size_t kZeroRunBytes = 512;
  const std::uint64_t declared = little_endian(head, kSizeOffset, 4);
  if (declared == 0 || declared == kUnknownSize) return FileEnding::unknown;
  if (declared + kUncountedBytes > size) return FileEnding::cut_short;
  // Some programs give a copy its full size at once, in zeros. Silence looks the same.
  return tail.ends_with(std::string(kZeroRunBytes, '\0')) ? FileEnding::unknown
                                                          : FileEnding::complete;
}

}  // namespace

FileEnding ending_of(const os::File& file) {
  const std::uint64_t size = file.size();
  const std::string head = file.read_at(0, kMediaHeadBytes);
  const MediaKind kind = media_kind(head);
  if (head.empty()) return FileEnding::unknown;
  if (kind == MediaKind::unknown) return FileEnding::complete;
  const std::string tail = file.read_at(size - std::min(size, kEndingBytes), kEndingBytes);
  switch (kind) {
    case MediaKind::vorbis:
    case MediaKind::opus: return ending_of_ogg(tail);
    case MediaKind::wav:
    case MediaKind::webp: return ending_of_riff(head, tail, size);
    case MediaKind::png:
      return tail.find("IEND\xAE\x42\x60\x82") != tail.npos ? FileEnding::complete
                                                            : FileEnding::cut_short;
    // Cameras often put more after a JPEG's end.
    case MediaKind::jpeg:
      return tail.ends_with("\xFF\xD9") ? FileEnding::complete : FileEnding::unknown;
    case MediaKind::gif:
      return tail.ends_with(std::string_view("\0;", 2)) ? FileEnding::complete
                                                        : FileEnding::unknown;
    default: return FileEnding::unknown;
  }
}

}  // namespace chartd
