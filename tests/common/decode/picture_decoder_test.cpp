#include "common/decode/picture_decoder.hpp"

#include <gtest/gtest.h>

#include <random>

#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

constexpr int kPictureWidth = 120;
constexpr int kPictureHeight = 90;
constexpr std::int64_t kPicturePixels = std::int64_t{kPictureWidth} * kPictureHeight;

std::optional<DecodeFault::Kind> fault_of(std::string_view bytes,
                                          std::int64_t max_pixels = kPicturePixels) {
  const DecodedPicture picture = decode_picture(bytes, max_pixels);
  return picture ? std::nullopt : std::optional(picture.error().kind);
}

class PictureFormats : public testing::TestWithParam<MediaKind> {
 protected:
  std::string file_ = picture_file(GetParam(), kPictureWidth, kPictureHeight);
};

TEST_P(PictureFormats, GivesThePixelsOfTheFirstFrame) {
  const Picture picture = decode_picture(file_, kPicturePixels).value();
  EXPECT_EQ(picture.size().width, kPictureWidth);
  EXPECT_EQ(picture.size().height, kPictureHeight);
  for (std::size_t byte = 0; byte < picture.row_bytes(); ++byte) {
    const bool is_red_or_alpha = byte % 4 == 0 || byte % 4 == 3;
    ASSERT_NEAR(picture.row(0)[byte], is_red_or_alpha ? 255 : 0, 3) << byte;
  }
}

TEST_P(PictureFormats, ACutFileIsDamaged) {
  for (const std::size_t fifths : {1, 2, 3, 4}) {
    EXPECT_EQ(fault_of(file_.substr(0, file_.size() * fifths / 5)), DecodeFault::Kind::damaged)
        << fifths;
  }
}

TEST_P(PictureFormats, OnePixelOverTheLimitIsNotDecoded) {
  EXPECT_EQ(fault_of(file_, kPicturePixels - 1), DecodeFault::Kind::too_large);
}

TEST_P(PictureFormats, AFileWithWrongBytesGivesAFaultOrAPictureWithinTheLimit) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string changed = file_;
    // Half of the changes fall on the header.
    changed[random() % (round % 2 == 0 ? 64 : changed.size())] = static_cast<char>(random());
    const DecodedPicture picture = decode_picture(changed, kPicturePixels);
    EXPECT_LE(picture ? picture->size().width * picture->size().height : 0, kPicturePixels);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, PictureFormats,
                         testing::Values(MediaKind::png, MediaKind::jpeg, MediaKind::gif,
                                         MediaKind::webp));

TEST(PictureDecoder, ChecksTheLengthOfABmp) {
  const auto le = little_endian_bytes;
  const std::string header = "BM" + le(0, 8) + le(54, 4) + le(40, 4) + le(8, 4) + le(8, 4) +
                             le(1, 2) + le(24, 2) + std::string(24, '\0');
  EXPECT_EQ(fault_of(header + std::string(192, 'x')), DecodeFault::Kind::unsupported);
  EXPECT_EQ(fault_of(header + std::string(191, 'x')), DecodeFault::Kind::damaged);
}

}  // namespace
}  // namespace chartd::test
