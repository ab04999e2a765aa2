#include "common/decode/sound_decoder.hpp"

#include <gmock/gmock.h>
#include <sndfile.h>

#include "common/base/stop.hpp"
#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

constexpr int kMp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
constexpr int kVorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr double kSoundSeconds = 6;

struct Decoded {
  double seconds = 0;
  std::optional<DecodeFault> fault;

  bool is_damaged() const { return fault && fault->kind == DecodeFault::Kind::damaged; }
};

Decoded decoded(std::string_view bytes, double max_seconds = 100) {
  Decoded result;
  result.fault = decode_sound(bytes, max_seconds, [&](const SoundBlock& block) {
    result.seconds +=
        static_cast<double>(block.samples.size()) / block.channels / block.sample_rate;
  });
  return result;
}

std::string short_song(int format, int rate = 24'000, int channels = 1) {
  std::vector<float> samples = song_samples({1, 2, 3}, 2 * kSoundSeconds);
  samples.resize(static_cast<std::size_t>(kSoundSeconds * rate));
  return sound_file(samples, format, rate, channels);
}

std::string with_zeros(std::string bytes, double from_share, double to_share) {
  const auto size = static_cast<double>(bytes.size());
  const auto count = static_cast<std::size_t>((to_share - from_share) * size);
  return bytes.replace(static_cast<std::size_t>(from_share * size), count, count, '\0');
}

class SoundFormats : public testing::TestWithParam<int> {};

TEST_P(SoundFormats, AGoodFileIsReadToItsEndAndACutOneIsDamaged) {
  const std::string file = short_song(GetParam());
  const Decoded good = decoded(file);
  EXPECT_FALSE(good.fault) << good.fault.value_or(DecodeFault{}).reason.english;
  EXPECT_NEAR(good.seconds, kSoundSeconds, 1e-3);
  EXPECT_TRUE(decoded(file.substr(0, file.size() * 2 / 3)).is_damaged());
}

TEST_P(SoundFormats, ZerosAreDamageUnlessTheyAreSamples) {
  const std::string file = short_song(GetParam());
  const bool is_compressed = (GetParam() & SF_FORMAT_TYPEMASK) != SF_FORMAT_WAV;
  EXPECT_EQ(decoded(with_zeros(file, 0.5, 0.55)).is_damaged(), is_compressed);
  EXPECT_EQ(decoded(with_zeros(file, 0.3, 1)).is_damaged(), is_compressed);
}

TEST_P(SoundFormats, KeepsTheLimitsOfLengthAndTime) {
  const std::string file = short_song(GetParam());
  const Decoded limited = decoded(file, 2);
  EXPECT_EQ(limited.fault.value().kind, DecodeFault::Kind::too_large);
  EXPECT_LE(limited.seconds, 2);
  std::stop_source stop;
  EXPECT_THROW(decode_sound(
                   file, 100, [&](const SoundBlock&) { stop.request_stop(); }, stop.get_token()),
               Stopped);
}

INSTANTIATE_TEST_SUITE_P(Each, SoundFormats,
                         testing::Values(SF_FORMAT_WAV | SF_FORMAT_PCM_16,
                                         SF_FORMAT_FLAC | SF_FORMAT_PCM_16, kVorbis,
                                         SF_FORMAT_OGG | SF_FORMAT_OPUS, kMp3));

TEST(SoundDecoder, ReadsAllOfAnMp3WithNoLengthHeader) {
  constexpr int kFrames = 400;
  const Decoded result = decoded(mp3_bytes(kFrames));
  EXPECT_FALSE(result.fault);
  EXPECT_NEAR(result.seconds, kFrames * 1152 / 44'100.0, 0.05);
}

TEST(SoundDecoder, TheMixOfAnMp3IsTheMeanOfItsChannels) {
  const std::string file = short_song(kMp3, 32'000, 2);
  const auto samples_of = [&](ChannelNeed need) {
    std::vector<float> samples;
    const auto keep = [&](const SoundBlock& block) {
      samples.insert(samples.end(), block.samples.begin(), block.samples.end());
    };
    EXPECT_FALSE(decode_sound(file, 100, keep, {}, need));
    return samples;
  };
  const std::vector<float> stereo = samples_of(ChannelNeed::all);
  std::vector<float> means(stereo.size() / 2);
  for (std::size_t i = 0; i < means.size(); ++i) means[i] = (stereo[2 * i] + stereo[2 * i + 1]) / 2;
  EXPECT_THAT(samples_of(ChannelNeed::only_their_mix),
              testing::Pointwise(testing::FloatNear(1e-4F), means));
}

TEST(SoundDecoder, ReadsBothOfTwoJoinedMp3sInTheFirstOnesFormat) {
  const std::string tag = "TAG" + std::string(125, ' ');
  for (const std::string& second : {short_song(kMp3), short_song(kMp3, 32'000, 2)}) {
    const Decoded result = decoded(short_song(kMp3).append(tag).append(second).append(tag));
    EXPECT_FALSE(result.fault);
    EXPECT_NEAR(result.seconds, 2 * kSoundSeconds, 0.3);
  }
}

TEST(SoundDecoder, ReadsPastJunkInAnMp3AndSaysWhereItIs) {
  const Decoded result = decoded(mp3_bytes(100) + std::string(5000, 'x') + mp3_bytes(100));
  EXPECT_THAT(result.fault.value().reason.english,
              testing::HasSubstr("after 2.6 s come 5000 bytes"));
  EXPECT_NEAR(result.seconds, 200 * 1152 / 44'100.0, 0.05);
}

TEST(SoundDecoder, ATagAfterAnOggIsNoDamage) {
  EXPECT_FALSE(decoded(short_song(kVorbis) + "TAG" + std::string(125, ' ')).fault);
}

TEST(SoundDecoder, TellsOtherFormatsFromDamage) {
  EXPECT_EQ(decoded("plain text").fault.value().kind, DecodeFault::Kind::unsupported);
  EXPECT_TRUE(decoded(wav_bytes(0)).is_damaged());
}

}  // namespace
}  // namespace chartd::test
