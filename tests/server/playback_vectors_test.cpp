// The same cases hold the browser's practice mode: client/web/tests/playback.test.ts.

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <string>

#include "common/protocol/messages.hpp"
#include "server/rooms/room.hpp"
#include "tests/support/paths.hpp"

namespace chartd::server {
namespace {

RoomChart revision_in(const std::string& id, const nlohmann::json& object) {
  RoomChart chart{.id = id, .series = "song"};
  const nlohmann::json& seconds = object.at("music_seconds");
  if (!seconds.is_null()) chart.music_seconds = seconds.get<double>();
  return chart;
}

/// The file's "about" says what each key means.
void run_playback_step(Room& room, const nlohmann::json& step) {
  const ServerTime at = server_time(std::llround(step.at("at").get<double>() * 1e6));
  const ServerTime now = at - room.members.lead();
  const Segment before = room.timeline().segments.back();
  const bool must_refuse = step.at("segment") == "refused";
  if (step.contains("revision")) {
    const nlohmann::json& revision = step.at("revision");
    room.load_chart(revision_in(revision.at("chart"), revision), now);
  } else {
    const RoomControl control = decode_control(step.at("control").dump()).value();
    const Actor host{.name = "host", .is_host = true};
    EXPECT_EQ(room.control(control, host, now).has_value(), !must_refuse);
  }
  if (must_refuse) {
    EXPECT_EQ(room.timeline().segments.back(), before);
    return;
  }
  const nlohmann::json segment =
      nlohmann::json::parse(encode(ServerMessage(room.timeline()))).at("segments").back();
  EXPECT_EQ(segment.at("at_us"), to_us(at));
  for (const auto& [key, value] : step.at("segment").items()) {
    EXPECT_EQ(segment.at(key), value) << key;
  }
}

TEST(PlaybackVectors, EachCaseHolds) {
  const nlohmann::json cases =
      nlohmann::json::parse(test::read_bytes(test::vector_path("playback.json"))).at("cases");
  ASSERT_FALSE(cases.empty());
  for (const nlohmann::json& vector : cases) {
    SCOPED_TRACE(vector.at("name").dump());
    Room room({.name = "main"}, revision_in("a", vector), "epoch", {});
    for (const nlohmann::json& step : vector.at("steps")) {
      SCOPED_TRACE(step.dump());
      run_playback_step(room, step);
    }
  }
}

}  // namespace
}  // namespace chartd::server
