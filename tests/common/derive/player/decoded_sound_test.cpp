#include "common/derive/player/decoded_sound.hpp"

#include <gtest/gtest.h>
#include <sndfile.hh>

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/os/path.hpp"
#include "tests/support/paths.hpp"

namespace chartd {
namespace {

constexpr int kRate = 44'100;
constexpr int kClickFrame = 30'000;

/// One second of silence with a click.
std::string encoded(int format, float loudness = 0.9F) {
  const test::TempDir folder;
  std::vector<float> samples(kRate);
  samples[kClickFrame] = loudness;
  SndfileHandle(os::to_utf8(folder / "sound"), SFM_WRITE, format, 1, kRate)
      .write(samples.data(), kRate);
  return test::read_bytes(folder / "sound");
}

std::vector<float> samples_of_flac(const std::string& flac) {
  const test::TempDir folder;
  test::write_bytes(folder / "sound", flac);
  SndfileHandle file(os::to_utf8(folder / "sound"));
  EXPECT_EQ(file.format(), SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
  EXPECT_EQ(file.samplerate(), kRate);
  std::vector<float> samples(file.frames());
  file.read(samples.data(), file.frames());
  return samples;
}

TEST(DecodedSound, KeepsAClickOnItsSample) {
  for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                           SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}) {
    const std::vector<float> samples = samples_of_flac(decode_to_flac(encoded(format), 10).value());
    EXPECT_EQ(std::ranges::max_element(samples) - samples.begin(), kClickFrame) << format;
  }
}

TEST(DecodedSound, ClipsWhatIsTooLoud) {
  const auto flac = decode_to_flac(encoded(SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1.5F), 10);
  EXPECT_NEAR(samples_of_flac(flac.value()).at(kClickFrame), 1, 1e-3);
}

TEST(DecodedSound, RefusesJunkAndWhatIsTooLong) {
  const std::string wav = encoded(SF_FORMAT_WAV | SF_FORMAT_PCM_16);
  EXPECT_FALSE(decode_to_flac("", 10));
  EXPECT_FALSE(decode_to_flac("OggS and then nothing of the kind", 10));
  EXPECT_FALSE(decode_to_flac(wav.substr(0, 44), 10));
  EXPECT_FALSE(decode_to_flac(wav, 0.5));
}

}  // namespace
}  // namespace chartd
