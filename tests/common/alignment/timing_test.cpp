#include "common/alignment/timing.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

constexpr double kSongSeconds = 40;

Onsets onsets_of(const std::vector<float>& samples, int rate = kSongRate) {
  OnsetDetector detector;
  detector.add(samples, 1, rate);
  return detector.finish();
}

class MadeUpSong : public testing::Test {
 protected:
  std::optional<Timing> timing_with(const std::vector<double>& attacks) const {
    return measure_timing(onsets_of(song_samples(attacks, kSongSeconds)), notes_);
  }

  std::vector<double> beats_ = song_beats(kSongSeconds);
  std::vector<double> notes_ = attack_times(beats_);
};

TEST_F(MadeUpSong, ADelayIsFoundWithinTwoMilliseconds) {
  for (const double delay_ms : {0.0, 23.4, -61.0, 140.0, 730.0}) {
    const Timing timing = timing_with(attack_times(beats_, delay_ms / 1000)).value();
    EXPECT_NEAR(timing.lag_ms, delay_ms, 2);
    EXPECT_NEAR(timing.drift.change_ms, 0, 2);
    EXPECT_GT(timing.confidence, 0.9);
    EXPECT_FALSE(timing.other_lag_ms);
  }
}

TEST_F(MadeUpSong, TheSampleRateDoesNotMoveTheLag) {
  for (const int rate : {11'025, 32'000, 44'100, 48'000}) {
    // The same samples, of a song that is written slower or faster by as much as they are played.
    const double stretch = static_cast<double>(rate) / kSongRate;
    const auto samples = song_samples(attack_times(beats_, 0, stretch), kSongSeconds * stretch);
    EXPECT_NEAR(measure_timing(onsets_of(samples, rate), notes_).value().lag_ms, 0, 2) << rate;
  }
}

TEST_F(MadeUpSong, TheSizeOfTheDecodersBlocksDoesNotChangeTheOnsets) {
  constexpr int kChannels = 3;
  for (const int rate : {44'100, 48'000, 32'000}) {
    const std::vector<float> samples = song_samples(notes_, kSongSeconds);
    const auto onsets_in_blocks_of = [&](std::size_t size) {
      OnsetDetector detector;
      for (std::span rest(samples); !rest.empty(); rest = rest.subspan(size)) {
        size = std::min(size, rest.size());
        detector.add(rest.first(size), kChannels, rate);
      }
      return detector.finish().strength;
    };
    const std::vector<float> at_once = onsets_in_blocks_of(samples.size());
    EXPECT_GT(at_once.size(), 1000U);
    EXPECT_EQ(onsets_in_blocks_of(kChannels), at_once) << rate;
    EXPECT_EQ(onsets_in_blocks_of(std::size_t{kChannels} * 1151), at_once) << rate;
  }
}

TEST_F(MadeUpSong, AWrongTempoIsASlope) {
  for (const double slope : {0.001, -0.001, 0.008}) {
    const Drift drift = timing_with(attack_times(beats_, 0, 1 + slope)).value().drift;
    EXPECT_NEAR(drift.slope.value(), slope, 1e-4);
    EXPECT_EQ(drift.start_time, notes_.front());
  }
}

TEST_F(MadeUpSong, ACutInTheMusicIsAJumpAtItsPlace) {
  std::vector<double> attacks = notes_;
  for (double& time : attacks) time += time > 20 ? 0.04 : 0;
  const Drift drift = timing_with(attacks).value().drift;
  EXPECT_FALSE(drift.slope);
  EXPECT_NEAR(drift.change_ms, 40, 3);
  EXPECT_NEAR(drift.start_time, 16, 4);
  EXPECT_NEAR(drift.end_time, 24, 4);
}

TEST_F(MadeUpSong, APassageOffTheBeatIsNoDrift) {
  std::vector<double> attacks = notes_;
  for (double& time : attacks) time += time > 14 && time < 26 ? 0.125 : 0;
  const Timing timing = timing_with(attacks).value();
  EXPECT_NEAR(timing.lag_ms, 0, 2);
  EXPECT_NEAR(timing.drift.change_ms, 0, 3);
}

TEST_F(MadeUpSong, AnEvenBeatGivesTheNearestLagAndIsInDoubtHalfWay) {
  std::vector<double> clicks;
  for (int click = 1; click < 4 * kSongSeconds; ++click) clicks.push_back(click / 4.0);
  const Onsets onsets = onsets_of(song_samples(clicks, kSongSeconds));
  const auto timing_at = [&](double lag_seconds) {
    std::vector<double> notes(clicks.begin() + 10, clicks.end() - 10);
    for (double& time : notes) time -= lag_seconds;
    return measure_timing(onsets, notes).value();
  };
  EXPECT_NEAR(timing_at(0.03).lag_ms, 30, 2);
  const Timing half_way = timing_at(0.125);
  EXPECT_NEAR(std::abs(half_way.lag_ms - half_way.other_lag_ms.value()), 250, 2);
  EXPECT_LT(half_way.confidence, 0.75);
}

TEST_F(MadeUpSong, SilenceNoiseAndHumGiveNoAnswer) {
  std::vector<float> samples = song_samples({}, kSongSeconds);
  EXPECT_FALSE(measure_timing(onsets_of(samples), notes_));
  for (const double hertz : {0, 50, 440}) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
      samples[i] = static_cast<float>(std::fmod(hertz * static_cast<double>(i) / kSongRate, 1) / 2);
    }
    EXPECT_FALSE(measure_timing(onsets_of(samples), notes_)) << hertz;
  }
  samples.assign(kSongRate, std::numeric_limits<float>::quiet_NaN());
  EXPECT_FALSE(measure_timing(onsets_of(samples), notes_));
  EXPECT_FALSE(measure_timing(onsets_of({}), notes_));
}

TEST_F(MadeUpSong, FewNotesOrNotesAtRandomGiveNoAnswer) {
  const Onsets onsets = onsets_of(song_samples(notes_, kSongSeconds));
  EXPECT_FALSE(measure_timing(onsets, std::span(notes_).first(3)));
  EXPECT_FALSE(measure_timing(onsets, std::vector<double>(500, notes_[5])));
  for (int seed = 1; seed <= 12; ++seed) {
    // Multiples of an irrational number, squared, fall on no grid.
    std::vector<double> times(static_cast<std::size_t>(16 * seed));
    for (std::size_t i = 0; i < times.size(); ++i) {
      times[i] = std::fmod(static_cast<double>(i * i) * std::numbers::phi * seed, kSongSeconds);
    }
    EXPECT_FALSE(measure_timing(onsets, times)) << seed;
  }
}

}  // namespace
}  // namespace chartd::test
