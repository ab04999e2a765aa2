#include "common/derive/player/thumbnail.hpp"

#include <gmock/gmock.h>

#include "common/decode/picture_decoder.hpp"
#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

constexpr ThumbnailLimits kThumbnailLimits{.max_source_pixels = 100'000, .max_pixels = 160 * 90};

Picture decoded_thumbnail(MediaKind kind, int width, int height) {
  const std::string file =
      thumbnail_of(picture_file(kind, width, height), kThumbnailLimits).value();
  return decode_picture(file, kThumbnailLimits.max_source_pixels).value();
}

TEST(Thumbnail, KeepsTheShapeAndColoursOfEachKind) {
  for (const MediaKind kind : {MediaKind::png, MediaKind::jpeg, MediaKind::gif, MediaKind::webp}) {
    const Picture thumbnail = decoded_thumbnail(kind, 320, 180);
    EXPECT_THAT(thumbnail.size(), testing::FieldsAre(160, 90)) << to_string(kind);
    const auto red = thumbnail.pixels().first(Picture::kPixelBytes);
    EXPECT_THAT(std::vector<int>(red.begin(), red.end()),
                testing::ElementsAre(testing::Gt(235), testing::Lt(20), testing::Lt(20), 255));
  }
}

TEST(Thumbnail, IsNeverEnlargedAndHasPixelsAtAnyShape) {
  EXPECT_THAT(decoded_thumbnail(MediaKind::png, 40, 30).size(), testing::FieldsAre(40, 30));
  EXPECT_THAT(decoded_thumbnail(MediaKind::png, 60'000, 1).size(), testing::FieldsAre(16'383, 1));
}

TEST(Thumbnail, RefusesJunkAndWhatIsTooLarge) {
  EXPECT_FALSE(thumbnail_of("plain text", kThumbnailLimits));
  EXPECT_FALSE(thumbnail_of(picture_file(MediaKind::png, 400, 300), kThumbnailLimits));
}

}  // namespace
}  // namespace chartd::test
