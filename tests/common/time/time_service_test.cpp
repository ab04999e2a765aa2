#include "common/time/time_service.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "common/time/game_clock.hpp"

namespace chartd {
namespace {

constexpr double kFrame = 1.0 / 60;

struct GameTime : testing::Test {
  void run(int frames) {
    for (int i = 0; i < frames; ++i) loop.advance(time.update(kFrame)->scaled);
  }
  TimeService time;
  FixedStepLoop loop;
};

TEST_F(GameTime, BothDeltasAreRealAtFirst) {
  const FrameDelta delta = time.update(0.016).value();
  EXPECT_EQ(delta.unscaled, 0.016);
  EXPECT_EQ(delta.scaled, 0.016);
}

TEST_F(GameTime, SlowMotionScalesOnlyGameTime) {
  time.set_time_scale(0.25);
  run(60);
  EXPECT_NEAR(time.unscaled_elapsed(), 1, 1e-12);
  EXPECT_NEAR(time.scaled_elapsed(), 0.25, 1e-12);
  EXPECT_EQ(loop.step(), 15);
}

TEST_F(GameTime, APausedFrameHasNoScaledTimeAndKeepsTheScale) {
  time.set_time_scale(0.5);
  time.set_paused(true);
  const FrameDelta delta = time.update(kFrame).value();
  EXPECT_EQ(delta.scaled, 0);
  EXPECT_EQ(delta.unscaled, kFrame);
  EXPECT_EQ(time.time_scale(), 0.5);
}

TEST_F(GameTime, NegativeAndNanAreRefused) {
  for (const double bad : {-0.1, std::nan(""), HUGE_VAL}) {
    EXPECT_FALSE(time.update(bad));
    EXPECT_FALSE(time.set_time_scale(bad));
    EXPECT_EQ(loop.advance(bad), 0);
  }
  EXPECT_EQ(time.unscaled_elapsed(), 0);
  EXPECT_EQ(time.time_scale(), 1);
}

TEST_F(GameTime, LogicStopsInAPauseWhileTheInterfaceRuns) {
  run(60);
  EXPECT_EQ(loop.step(), 60);
  EXPECT_NEAR(time.unscaled_elapsed(), 1, 1e-12);
  time.set_paused(true);
  run(30);
  EXPECT_EQ(loop.step(), 60);
  EXPECT_NEAR(time.unscaled_elapsed(), 1.5, 1e-12);
}

TEST_F(GameTime, ScaledTimeGoesOnFromThePause) {
  run(30);
  time.set_paused(true);
  run(60);
  const double at_pause = time.scaled_elapsed();
  time.set_paused(false);
  run(30);
  EXPECT_NEAR(at_pause, 0.5, 1e-12);
  EXPECT_NEAR(time.scaled_elapsed() - at_pause, 0.5, 1e-12);
}

TEST_F(GameTime, ALongFrameRunsAtMostFiveStepsAndOwesNone) {
  EXPECT_EQ(loop.advance(1), 5);
  EXPECT_EQ(loop.advance(kFrame), 1);
}

TEST_F(GameTime, FollowingAPositionAlwaysLandsOnItsStep) {
  for (int step = -200; step < 500'000; step += 7) {
    loop.advance_to(step / 60.0);
    ASSERT_EQ(loop.step(), step);
    ASSERT_EQ(logic_step(step / 60.0), step);
  }
  EXPECT_EQ(loop.advance_to(1), 0);
  EXPECT_EQ(loop.step(), 60);
}

TEST(GameClock, TakesScaleAndPauseFromTheTimeline) {
  const Timeline timeline{.segments = {{.position = 10, .rate = 0.25, .paused = false},
                                       {.at = server_time(2'000'000), .position = 10.5}}};
  GameClock clock;
  clock.advance(timeline, local_time(0), server_time(0));
  const Frame slow = clock.advance(timeline, local_time(200'000), server_time(200'000));
  EXPECT_NEAR(slow.delta.scaled, 0.05, 1e-12);
  EXPECT_EQ(slow.steps_due, 3);
  EXPECT_EQ(clock.time().time_scale(), 0.25);
  EXPECT_EQ(clock.advance(timeline, local_time(3'000'000), server_time(3'000'000)).step, 630);
  EXPECT_TRUE(clock.time().paused());
  EXPECT_DOUBLE_EQ(clock.time().unscaled_elapsed(), 3);
}

TEST(Timeline, LoopsStopsAndCountsIn) {
  Segment segment{.position = -3, .rate = 2, .paused = false, .stop_at = 10};
  EXPECT_EQ(segment.position_at(server_time(1'000'000)), -1);
  EXPECT_EQ(segment.position_at(server_time(9'000'000)), 10);
  segment.loop = Loop{4, 8};
  EXPECT_EQ(segment.position_at(server_time(9'000'000)), 7);
}

TEST(Timeline, AnUpdateKeepsTheSegmentThatIsStillInForceHere) {
  const Segment playing{.paused = false};
  const Segment paused{.at = server_time(1000), .position = 0.001};
  Timeline timeline{"a", 1, {playing, paused}};
  ASSERT_TRUE(timeline.update({"a", 2, {paused}}, server_time(900)));
  EXPECT_EQ(timeline.position_at(server_time(900)), 0.0009);
  EXPECT_FALSE(timeline.update({"a", 1, {playing}}, server_time(900)));
  EXPECT_TRUE(timeline.update({"b", 0, {playing}}, server_time(900)));
}

}  // namespace
}  // namespace chartd
