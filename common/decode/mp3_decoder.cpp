#include <mpg123.h>

#include <cstddef>
#include <memory>
#include <new>

#include "common/decode/sound_formats.hpp"

namespace chartd {
namespace {

/// Tags stand after a file's frames, and so also between two files that were joined.
bool starts_with_tag(std::string_view bytes) {
  constexpr std::size_t kLongestFrameBytes = 2048;  // a cut frame may come first
  const std::string_view head = bytes.substr(0, kLongestFrameBytes);
  return head.starts_with("TAG") || head.starts_with("ID3") ||
         head.find("APETAGEX") != std::string_view::npos || head.starts_with("LYRICSBEGIN");
}

class Mp3Decoder {
 public:
  Mp3Decoder(std::string_view bytes, ChannelNeed need, SoundOutput& output)
      : bytes_(bytes), output_(output) {
    if (!handle_) throw std::bad_alloc();
    constexpr long kNoLimit = -1;
    mpg123_param(handle_.get(), MPG123_ADD_FLAGS,
                 MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2, 0);
    if (need == ChannelNeed::only_their_mix) {
      mpg123_param(handle_.get(), MPG123_ADD_FLAGS, MPG123_MONO_MIX, 0);
    }
    mpg123_param(handle_.get(), MPG123_RESYNC_LIMIT, kNoLimit, 0);
    mpg123_open_feed(handle_.get());
  }

  std::optional<Text> run() {
    constexpr std::size_t kPieceBytes = 1 << 16;
    for (std::size_t given = 0; given < bytes_.size(); given += kPieceBytes) {
      const std::string_view piece = bytes_.substr(given, kPieceBytes);
      mpg123_feed(handle_.get(), reinterpret_cast<const unsigned char*>(piece.data()),
                  piece.size());
      if (!output_.put({}) || !decode_what_is_fed()) return damage_;
    }
    constexpr std::size_t kLongestPaddingBytes = 16'384;
    if (frame_end_ > 0) note_gap(bytes_.size(), kLongestPaddingBytes);
    return damage_ ? damage_ : output_.shortfall(declared_seconds_);
  }

 private:
  /// False if there is no use in feeding more.
  bool decode_what_is_fed() {
    while (true) {
      unsigned char* audio = nullptr;
      std::size_t size = 0;
      const int status = mpg123_decode_frame(handle_.get(), nullptr, &audio, &size);
      if (status == MPG123_NEED_MORE) return true;
      if (status == MPG123_DONE) return false;
      if (status == MPG123_NEW_FORMAT) {
        keep_first_format();
        continue;
      }
      if (status != MPG123_OK) {
        damage_ = say("decoding fails after {:.1f} s", "解码在 {:.1f} 秒处失败", output_.seconds());
        return false;
      }
      note_frame();
      block_.samples = {reinterpret_cast<const float*>(audio), size / sizeof(float)};
      if (!output_.put(block_)) return false;
    }
  }

  /// The library then converts any later frames that differ.
  void keep_first_format() {
    if (block_.sample_rate != 0) return;
    long rate = 0;
    int encoding = 0;
    mpg123_getformat(handle_.get(), &rate, &block_.channels, &encoding);
    block_.sample_rate = static_cast<int>(rate);
    mpg123_format_none(handle_.get());
    mpg123_format(handle_.get(), rate, block_.channels == 1 ? MPG123_MONO : MPG123_STEREO,
                  encoding);
    // A fed stream has a length only if a Xing frame tells it.
    declared_seconds_ = static_cast<double>(mpg123_length(handle_.get())) / block_.sample_rate;
  }

  void note_frame() {
    constexpr std::size_t kShortestFrameBytes = 64;
    const auto start = static_cast<std::size_t>(mpg123_framepos(handle_.get()));
    if (frame_end_ > 0) note_gap(start, kShortestFrameBytes);
    mpg123_frameinfo frame{};
    mpg123_info(handle_.get(), &frame);
    frame_end_ = start + static_cast<std::size_t>(frame.framesize);
  }

  /// For the bytes from the last frame up to `end`.
  void note_gap(std::size_t end, std::size_t harmless_bytes) {
    if (damage_ || end <= frame_end_ + harmless_bytes || end > bytes_.size()) return;
    if (starts_with_tag(bytes_.substr(frame_end_))) return;
    damage_ = say("after {:.1f} s come {} bytes that are not sound",
                  "{:.1f} 秒之后有 {} 字节不是声音数据", output_.seconds(), end - frame_end_);
  }

  std::string_view bytes_;
  SoundOutput& output_;
  std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle_{mpg123_new(nullptr, nullptr),
                                                                   mpg123_delete};
  SoundBlock block_;
  std::size_t frame_end_ = 0;
  double declared_seconds_ = 0;
  std::optional<Text> damage_;
};

}  // namespace

std::optional<Text> decode_mp3(std::string_view bytes, ChannelNeed need, SoundOutput& output) {
  return Mp3Decoder(bytes, need, output).run();
}

}  // namespace chartd
