// The same cases hold the TypeScript twin: client/web/tests/time.test.ts.

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "common/protocol/messages.hpp"
#include "common/time/game_clock.hpp"
#include "common/time/synced_clock.hpp"
#include "tests/support/paths.hpp"

namespace chartd {
namespace {

using nlohmann::json;

json cases(const char* group) {
  json all = json::parse(test::read_bytes(test::vector_path("time.json"))).at(group);
  EXPECT_FALSE(all.empty());
  return all;
}

TEST(TimeVectors, TimeService) {
  for (const json& vector : cases("time_service")) {
    TimeService time;
    FixedStepLoop loop;
    for (const json& step : vector.at("steps")) {
      SCOPED_TRACE(step.dump());
      if (step.contains("scale")) time.set_time_scale(step.at("scale"));
      if (step.contains("paused")) time.set_paused(step.at("paused"));
      std::optional<FrameDelta> delta;
      for (int frame = 0; frame < step.at("frames").get<int>(); ++frame) {
        delta = time.update(step.at("dt"));
        if (delta) loop.advance(delta->scaled);
      }
      EXPECT_EQ(delta ? json({delta->unscaled, delta->scaled}) : json(), step.at("delta"));
      EXPECT_NEAR(time.unscaled_elapsed(), step.at("elapsed")[0], 1e-12);
      EXPECT_NEAR(time.scaled_elapsed(), step.at("elapsed")[1], 1e-12);
      EXPECT_EQ(loop.step(), step.at("step"));
    }
  }
}

TEST(TimeVectors, Timeline) {
  for (const json& vector : cases("timelines")) {
    Timeline timeline;
    GameClock clock;
    for (const json& step : vector.at("steps")) {
      SCOPED_TRACE(step.dump());
      const ServerTime now = server_time(step.at("now_us"));
      if (step.contains("message")) {
        const ServerMessage message = decode_server_message(step.at("message").dump()).value();
        timeline.update(std::get<Timeline>(message), now);
      }
      const Frame frame = clock.advance(timeline, local_time(to_us(now)), now);
      EXPECT_NEAR(frame.position, step.at("position"), 1e-12);
      EXPECT_EQ(frame.step, step.at("step"));
      EXPECT_EQ(frame.steps_due, step.at("steps_due"));
    }
  }
}

TEST(TimeVectors, Clock) {
  const json outcomes{"taken", "ignored", "stepped"};
  for (const json& vector : cases("clocks")) {
    const Micros timer_step(vector.at("timer_step_us").get<int>());
    SyncedClock clock(timer_step);
    for (const json& row : vector.at("probes")) {
      SCOPED_TRACE(row.dump());
      EXPECT_EQ(clock.next_probe_delay().count(), row[5]);
      const auto outcome = clock.add(
          {local_time(row[0]), server_time(row[1]), server_time(row[2]), local_time(row[3])});
      EXPECT_EQ(outcomes[static_cast<std::size_t>(outcome)], row[4]);
      const LocalTime local = local_time(row[6]);
      const auto estimate = static_cast<double>(to_us(clock.now(local).value()));
      EXPECT_NEAR(estimate, row[7], (clock.error_bound(local) + timer_step).count());
      EXPECT_NEAR(estimate, row[8], 1);
      EXPECT_NEAR(clock.error_bound(local).count(), row[9], 1);
      EXPECT_EQ(clock.round_trip().count(), row[10]);
      EXPECT_EQ(clock.is_ready(), row[11]);
    }
  }
}

}  // namespace
}  // namespace chartd
