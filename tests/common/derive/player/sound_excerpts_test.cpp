#include "common/derive/player/sound_excerpts.hpp"

#include <gmock/gmock.h>
#include <sndfile.h>

#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

constexpr std::int64_t kExcerptSamples = kSamplesPerMean * kMeansPerExcerpt;

/// Stereo silence with a click at each of the samples.
SoundExcerpts excerpts_of_clicks(const std::vector<std::int64_t>& clicks, std::int64_t length) {
  std::vector<float> samples(length);
  for (const std::int64_t click : clicks) samples.at(click) = 0.8F;
  const std::string file = sound_file(samples, SF_FORMAT_WAV | SF_FORMAT_FLOAT, kSongRate, 2);
  return excerpts_of(file, 100).value();
}

/// The first sample of each mean that has a click.
std::vector<std::int64_t> clicks_in(const SoundExcerpts& sound) {
  std::vector<std::int64_t> clicks;
  for (const SoundExcerpt& excerpt : sound.excerpts) {
    for (std::int64_t i = 0; i < std::ssize(excerpt.means); ++i) {
      if (excerpt.means[i] == 0) continue;
      EXPECT_FLOAT_EQ(excerpt.means[i], 0.8F / kSamplesPerMean);
      clicks.push_back(excerpt.start + i * kSamplesPerMean);
    }
  }
  return clicks;
}

TEST(SoundExcerpts, AreTheFirstAndLastAudibleStretchesAwayFromTheEnds) {
  const std::int64_t length = 20 * kExcerptSamples + 100;
  const SoundExcerpts sound =
      excerpts_of_clicks({80, 16'000, 32'000, 48'000, length - 200, length - 50}, length);
  EXPECT_EQ(sound.sample_rate, kSongRate);
  EXPECT_THAT(clicks_in(sound), testing::ElementsAre(16'000, 48'000));
}

TEST(SoundExcerpts, AHitSoundHasOneAndSilenceHasNone) {
  EXPECT_THAT(clicks_in(excerpts_of_clicks({80}, 1000)), testing::ElementsAre(80));
  EXPECT_THAT(clicks_in(excerpts_of_clicks({80}, 50'000)), testing::ElementsAre(80));
  EXPECT_THAT(excerpts_of_clicks({}, 50'000).excerpts, testing::IsEmpty());
}

TEST(SoundExcerpts, RefuseJunkAndWhatIsTooLong) {
  EXPECT_FALSE(excerpts_of("plain text", 10));
  EXPECT_FALSE(excerpts_of(wav_bytes(3), 2));
}

}  // namespace
}  // namespace chartd::test
