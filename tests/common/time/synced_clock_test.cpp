#include "common/time/synced_clock.hpp"

#include <gtest/gtest.h>

#include "tests/support/clock_simulation.hpp"

namespace chartd {
namespace {

using namespace std::chrono_literals;
using Outcome = ClockEstimator::Outcome;

constexpr std::int64_t kOffset = 5'000'000;

Probe probe_at(std::int64_t sent, std::int64_t up, std::int64_t down,
               std::int64_t offset = kOffset) {
  const ServerTime at_server = server_time(sent + up + offset);
  return {local_time(sent), at_server, at_server, local_time(sent + up + down)};
}

TEST(ClockEstimator, TakesTheBestOfEachDirectionFromDifferentProbes) {
  ClockEstimator estimator;
  estimator.add(probe_at(0, 1000, 90'000));
  estimator.add(probe_at(100'000, 70'000, 1000));
  EXPECT_NEAR(estimator.fit()->offset_us, kOffset, 10);
  EXPECT_NEAR(estimator.error_bound(estimator.fit()->at).count(), 1000, 30);
}

TEST(ClockEstimator, FindsTheDrift) {
  ClockEstimator estimator;
  for (std::int64_t sent = 0; sent < 100'000'000; sent += 250'000) {
    estimator.add(probe_at(sent, 500, 500, kOffset + sent * 80 / 1'000'000));
  }
  EXPECT_NEAR(estimator.fit()->drift, 80e-6, 1e-6);
  EXPECT_NEAR(estimator.fit()->offset_us_at(local_time(100'000'000)), kOffset + 8000, 30);
}

TEST(ClockEstimator, IsReadyAfterEightRepliesWithANarrowCorridor) {
  ClockEstimator quick;
  ClockEstimator slow;
  for (std::int64_t i = 0; i < 8; ++i) {
    EXPECT_FALSE(quick.is_ready());
    quick.add(probe_at(i * 45'000, 4000, 4000));
    slow.add(probe_at(i * 45'000, 6000, 6000));
  }
  EXPECT_TRUE(quick.is_ready());
  EXPECT_FALSE(slow.is_ready());
}

TEST(ClockEstimator, StartsOverAfterAStepAndIgnoresOlderProbes) {
  ClockEstimator estimator;
  estimator.add(probe_at(0, 500, 500));
  EXPECT_EQ(estimator.add(probe_at(250'000, 500, 900'000)), Outcome::taken);
  EXPECT_EQ(estimator.add(probe_at(2'000'000, 500, 500, 35'000'000)), Outcome::stepped);
  EXPECT_EQ(estimator.add(probe_at(1'900'000, 500, 200'000)), Outcome::ignored);
  EXPECT_NEAR(estimator.fit()->offset_us, 35'000'000, 10);
}

TEST(SyncedClock, ProbesInABurstAndAgainAfterAStep) {
  SyncedClock clock;
  for (int i = 1; i < 40; ++i) EXPECT_EQ(clock.next_probe_delay(), 45ms);
  EXPECT_EQ(clock.next_probe_delay(), 250ms);
  clock.add(probe_at(0, 500, 500));
  clock.add(probe_at(250'000, 500, 500, 35'000'000));
  EXPECT_EQ(clock.next_probe_delay(), 45ms);
  EXPECT_EQ(clock.now(local_time(251'000)), server_time(35'251'000));
}

TEST(SyncedClock, SlewsABackwardCorrectionAndOwnsUpToIt) {
  SyncedClock clock;
  clock.add(probe_at(0, 200'000, 1000));
  const ServerTime before = clock.now(local_time(302'000)).value();
  clock.add(probe_at(300'000, 1000, 1000));
  EXPECT_EQ(clock.now(local_time(302'000)), before);
  EXPECT_GT(clock.error_bound(local_time(302'000)), 99ms);
  EXPECT_NEAR(to_us(*clock.now(local_time(600'000))), 600'000 + kOffset, 20);
}

TEST(SyncedClock, NeverRunsBackwardsOnABusyNetwork) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    test::ClockSimulation simulation(test::kBusyWifi, seed);
    std::optional<ServerTime> last;
    for (int ms = 0; ms < 8000; ++ms) {
      simulation.run_until(simulation.now() + 1);
      if (ms == 5000) simulation.sleep(30'000);
      const auto now = simulation.clock().now(simulation.local_reading());
      ASSERT_GE(now, last) << "seed " << seed << " at " << ms;
      last = now;
    }
    EXPECT_LT(simulation.error(), 10) << "seed " << seed;
  }
}

TEST(SyncedClock, StaysWithinHalfAMillisecondAndItsBoundOnGoodWifi) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    test::ClockSimulation simulation(test::kGoodWifi, seed);
    simulation.run_until(130'000);
    EXPECT_LT(simulation.error(), 0.5) << "seed " << seed;
    EXPECT_LT(simulation.error() * 1000,
              simulation.clock().error_bound(simulation.local_reading()).count());
  }
}

}  // namespace
}  // namespace chartd
