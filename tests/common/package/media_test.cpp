#include "common/package/media.hpp"

#include <gtest/gtest.h>

#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

using namespace std::string_literals;

const auto le = little_endian_bytes;
const auto be = big_endian_bytes;

Media probe(const std::string& bytes) {
  ByteStream stream(memory_source(bytes));
  return probe_media(stream);
}

void expect_audio(const std::string& bytes, MediaKind kind, double seconds) {
  const Media media = probe(bytes);
  EXPECT_EQ(media.kind, kind);
  EXPECT_NEAR(media.seconds.value_or(-1), seconds, 1e-9);
}

TEST(Media, AnMp3IsAsLongAsItsFrames) {
  constexpr double kFrame = 1152.0 / 44100;
  const std::string frames = mp3_bytes(200);
  expect_audio(frames, MediaKind::mp3, 200 * kFrame);
  expect_audio(frames.substr(0, frames.size() - 1), MediaKind::mp3, 199 * kFrame);
  // A tag whose picture looks like frames, junk between frames, and a tag at the end.
  const std::string tag = "ID3\4\0\0\0\0\x08\x10"s + mp3_bytes(10);
  expect_audio(tag + frames + "junk\xFF\xFB\x10..." + frames + "TAG" + std::string(125, '\xFF'),
               MediaKind::mp3, 400 * kFrame);
}

TEST(Media, JoinedMp3sMayDifferInTheirSampleRate) {
  std::string frame = be(0xFFFB9400, 4);  // 48 kHz at 128 kbit/s
  frame.resize(384);
  std::string second;
  for (int i = 0; i < 50; ++i) second += frame;
  const double first_seconds = 100 * 1152.0 / 44100;
  expect_audio(mp3_bytes(100) + second, MediaKind::mp3, first_seconds + 50 * 1152.0 / 48000);
  expect_audio(mp3_bytes(50) + frame + frame + mp3_bytes(50), MediaKind::mp3, first_seconds);
}

TEST(Media, AnMp3LengthHeaderIsNoMusicAndIsNotBelieved) {
  std::string header = be(0xFFFBE000, 4) + std::string(32, '\0') + "Xing" + be(1, 4) +
                       be(99999, 4) + "LAME3.100" + std::string(12, '\0') + be(576 << 12 | 1000, 3);
  header.resize(1044);
  expect_audio(header + mp3_bytes(50), MediaKind::mp3, (50 * 1152.0 - 1576) / 44100);
}

TEST(Media, AnOggEndsAtItsLastWholePage) {
  const std::string pages = ogg_page(0, "\1vorbis" + le(0, 5) + le(44100, 4)) +
                            ogg_page(44100, "a") + ogg_page(UINT64_MAX, "b") +
                            ogg_page(88200, "OggS in a packet");
  expect_audio(pages, MediaKind::vorbis, 2);
  expect_audio(pages.substr(0, pages.size() - 1), MediaKind::vorbis, 1);
  expect_audio(ogg_page(0, "OpusHead\1\2" + le(312, 2) + le(44100, 4)) + ogg_page(48312, "a"),
               MediaKind::opus, 1);
}

TEST(Media, OtherAudioTellsItsLength) {
  expect_audio(wav_bytes(3), MediaKind::wav, 3);
  expect_audio(wav_bytes(3).substr(0, 44 + 8000), MediaKind::wav, 1);
  expect_audio("fLaC" + std::string(14, '\0') + be(48000ULL << 44 | 120000, 8), MediaKind::flac,
               2.5);
  expect_audio(be(12, 4) + "ftypM4A " + be(116, 4) + "moov" + be(108, 4) + "mvhd" + le(0, 4) +
                   le(0, 8) + be(600, 4) + be(900, 4) + std::string(80, '\0'),
               MediaKind::m4a, 1.5);
  const std::string adts = be(0xFFF14C80017FFC, 7) + "data";  // 48 kHz, 11 bytes
  expect_audio(adts + adts + adts, MediaKind::aac, 3 * 1024.0 / 48000);
}

TEST(Media, PicturesTellTheirSize) {
  const std::string thumbnail = "\xFF\xC0" + be(11, 2) + "\x08" + be(1, 2) + be(1, 2);
  const std::map<MediaKind, std::string> pictures{
      {MediaKind::png, png_header(640, 360)},
      {MediaKind::jpeg, "\xFF\xD8\xFF\xE1" + be(2 + thumbnail.size(), 2) + thumbnail +
                            "\xFF\xFF\xC2" + be(11, 2) + "\x08" + be(360, 2) + be(640, 2)},
      {MediaKind::gif, "GIF87a" + le(640, 2) + le(360, 2)},
      {MediaKind::bmp, "BM" + std::string(12, '\0') + le(40, 4) + le(640, 4) + le(-360, 4)},
      {MediaKind::webp, "RIFF" + le(0, 4) + "WEBPVP8L" + le(0, 4) + "/" + le(359 << 14 | 639, 4)}};
  for (const auto& [kind, bytes] : pictures) {
    const Media media = probe(bytes);
    EXPECT_EQ(media.kind, kind);
    EXPECT_EQ(media.size.value().width, 640) << to_string(kind);
    EXPECT_EQ(media.size.value().height, 360) << to_string(kind);
  }
}

TEST(Media, MarkupIsNeverServedAsSuch) {
  EXPECT_EQ(mime_type(media_kind("<svg onload='x'/>")), "application/octet-stream");
  EXPECT_EQ(mime_type(media_kind("")), "application/octet-stream");
  EXPECT_EQ(mime_type(media_kind(png_header(1, 1))), "image/png");
}

}  // namespace
}  // namespace chartd::test
