#include "common/package/gif.hpp"

#include <cstdint>
#include <functional>
#include <optional>

namespace chartd {
namespace {

using namespace std::string_view_literals;

constexpr double kGifTicksPerSecond = 100;

struct GifFrame {
  std::uint64_t offset = 0;  ///< of its image descriptor
  std::uint64_t delay_ticks = 0;
  std::optional<std::uint64_t> delay_offset;  ///< empty if it has no graphic control block
};

class GifWalker {
 public:
  explicit GifWalker(ByteStream& stream) : stream_(stream) {}

  void walk(const std::function<void(const GifFrame&)>& visit) {
    constexpr std::size_t kScreenBytes = 13;
    constexpr std::size_t kScreenFlagsOffset = 10;
    constexpr std::size_t kImageBytes = 10;
    constexpr std::size_t kImageFlagsOffset = 9;
    constexpr std::size_t kDelayOffset = 4;
    skip_with_palette(kScreenBytes, kScreenFlagsOffset);
    GifFrame frame;
    while (true) {
      const std::string_view block = stream_.peek(kImageBytes);
      if (block.starts_with('!')) {
        if (block.starts_with("!\xF9\x04")) {
          frame.delay_ticks = little_endian(block, kDelayOffset, 2);
          frame.delay_offset = offset_ + kDelayOffset;
        }
        skip(2);  // the mark, and the extension's label
      } else if (block.starts_with(',') && block.size() == kImageBytes) {
        frame.offset = offset_;
        visit(frame);
        frame = {};
        skip_with_palette(kImageBytes, kImageFlagsOffset);
        skip(1);  // the size of its codes
      } else {
        return;
      }
      skip_sub_blocks();
    }
  }

 private:
  void skip(std::uint64_t count) { offset_ += stream_.skip(count); }

  /// Skips a descriptor, and the colour table that its flags announce.
  void skip_with_palette(std::size_t size, std::size_t flags_offset) {
    constexpr std::uint64_t kHasPalette = 0x80;
    constexpr std::uint64_t kPaletteSizeBits = 0x07;
    constexpr std::uint64_t kSmallestPaletteBytes = 6;
    const std::uint64_t flags = little_endian(stream_.peek(size), flags_offset, 1);
    skip(size);
    if ((flags & kHasPalette) != 0) skip(kSmallestPaletteBytes << (flags & kPaletteSizeBits));
  }

  void skip_sub_blocks() {
    std::uint64_t size = 0;
    do {
      size = little_endian(stream_.peek(1), 0, 1);
      skip(1 + size);
    } while (size > 0);
  }

  ByteStream& stream_;
  std::uint64_t offset_ = 0;
};

}  // namespace

GifAnimation gif_animation(ByteStream& stream) {
  GifAnimation animation;
  GifWalker(stream).walk([&](const GifFrame& frame) {
    ++animation.frames;
    animation.seconds += static_cast<double>(frame.delay_ticks) / kGifTicksPerSecond;
  });
  return animation;
}

std::string with_gif_delays(std::string_view gif) {
  constexpr std::string_view kTenTicks = "\x0A\0"sv;
  constexpr std::string_view kControlBlockOfTenTicks = "!\xF9\x04\0\x0A\0\0\0"sv;
  // Only this version has graphic control blocks.
  std::string result = "GIF89a";
  std::size_t copied = result.size();
  ByteStream stream(memory_source(gif));
  GifWalker(stream).walk([&](const GifFrame& frame) {
    if (frame.delay_ticks > 0) return;
    const std::size_t offset = frame.delay_offset.value_or(frame.offset);
    result += gif.substr(copied, offset - copied);
    result += frame.delay_offset ? kTenTicks : kControlBlockOfTenTicks;
    copied = offset + (frame.delay_offset ? kTenTicks.size() : 0);
  });
  return result.append(gif.substr(copied));
}

}  // namespace chartd
