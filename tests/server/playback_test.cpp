#include <cmath>

#include "server/rooms/room.hpp"
#include "tests/support/property.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;
using test::any_int;
using test::any_real;

const Actor kHost{"host", true};

Room room_with_music(double seconds) {
  return {{"main"}, RoomChart{"a", "song", seconds}, "epoch", {}};
}

struct Playback : testing::Test {
  /// Gives the command, and moves on to when it takes effect.
  const Segment& command(const RoomControl& control) {
    EXPECT_TRUE(room.control(control, kHost, now));
    now = room.timeline().segments.back().at;
    return room.timeline().segments.back();
  }
  double position() const { return room.timeline().position_at(now); }

  Room room = room_with_music(100);
  ServerTime now = server_time(1'000'000);
};

TEST_F(Playback, ACommandIsDatedAheadAndCrossingOnesKeepTheirOrder) {
  ASSERT_TRUE(room.control({Action::play}, kHost, now));
  ASSERT_TRUE(room.control({.action = Action::rate, .rate = 0.25}, {"Player 1"}, now));
  const auto& segments = room.timeline().segments;
  ASSERT_EQ(segments.size(), 3);
  EXPECT_EQ(segments[1].at, now + 150ms);
  EXPECT_EQ(segments[2].at, now + 150ms + 1us);
  EXPECT_FALSE(segments[2].paused);
  EXPECT_EQ(segments[2].by, "Player 1");
}

TEST_F(Playback, TheRateSurvivesAPause) {
  command({.action = Action::rate, .rate = 0.25});
  command({Action::play});
  now += 3850ms;
  EXPECT_EQ(command({Action::pause}).position, 1);
  now += 1h;
  EXPECT_EQ(command({Action::play}).rate, 0.25);
  EXPECT_EQ(position(), 1);
}

TEST_F(Playback, ARunUpRewindsOnceAndCountsInAtTheStart) {
  EXPECT_EQ(command({.action = Action::play, .run_up = 3}).position, -3);
  command({.action = Action::seek, .position = 40});
  const double paused_at = command({Action::pause}).position;
  EXPECT_EQ(command({.action = Action::play, .run_up = 2}).run_up_until, paused_at);
  EXPECT_DOUBLE_EQ(command({.action = Action::play, .run_up = 2}).position, paused_at - 1.85);
  command({Action::pause});
  EXPECT_EQ(command({.action = Action::play, .run_up = 2}).position, paused_at - 2);
}

TEST_F(Playback, ALoopRepeatsUntilASeekLeavesIt) {
  command({.action = Action::seek, .position = 50});
  EXPECT_EQ(command({.action = Action::loop, .loop = Loop{10, 14}}).position, 10);
  command({Action::play});
  now += 9s;
  EXPECT_EQ(position(), 11);
  EXPECT_TRUE(command({.action = Action::seek, .position = 5}).loop);
  EXPECT_FALSE(command({.action = Action::seek, .position = 14}).loop);
}

TEST_F(Playback, TheRoomStopsAtTheMusicsEndAndStartBeginsAgain) {
  command({Action::play});
  now += 500s;
  EXPECT_EQ(position(), 100);
  EXPECT_EQ(command({Action::play}).position, 100);
  EXPECT_EQ(command({Action::start}).position, -3);
  EXPECT_EQ(command({.action = Action::loop, .loop = Loop{90, 200}}).loop, (Loop{90, 100}));
}

TEST_F(Playback, BadNumbersAreRefusedAndChangeNothing) {
  const Timeline before = room.timeline();
  std::vector<RoomControl> bad{{.action = Action::rate, .rate = 4.01},
                               {.action = Action::loop, .loop = Loop{5, 5}},
                               {.action = Action::loop, .loop = Loop{100, 120}}};
  for (const double number : {-0.1, std::nan(""), HUGE_VAL, 1e18}) {
    bad.push_back({.action = Action::rate, .rate = number});
    bad.push_back({.action = Action::seek, .position = number});
    bad.push_back({.action = Action::play, .run_up = number});
    bad.push_back({.action = Action::loop, .loop = Loop{number, 9}});
    bad.push_back({.action = Action::loop, .loop = Loop{0, number}});
  }
  for (const RoomControl& control : bad) {
    const Outcome<> done = room.control(control, kHost, now);
    ASSERT_FALSE(done);
    EXPECT_EQ(done.error().code, ErrorCode::bad_control);
  }
  EXPECT_EQ(room.timeline(), before);
}

TEST_F(Playback, AGuestsFloodOfCommandsIsBoundedAndLeavesRoomForTheHost) {
  int accepted = 0;
  for (int i = 0; i < 1000; ++i) accepted += room.control({Action::play}, {"guest"}, now) ? 1 : 0;
  EXPECT_EQ(accepted, 200);
  EXPECT_TRUE(room.control({Action::pause}, kHost, now));
}

RoomControl any_control() {
  RoomControl control{static_cast<Action>(any_int(0, 4)), any_real(0, 40), any_real(0, 4)};
  if (any_int(0, 2) > 0) control.loop = Loop{control.position, control.position + any_real(-1, 5)};
  if (any_int(0, 4) == 0) control.run_up = any_real(0, 5);
  return control;
}

Timeline over_the_wire(const Timeline& timeline) {
  return std::get<Timeline>(decode_server_message(encode(ServerMessage(timeline))).value());
}

TEST(PlaybackProperty, ThePositionIsContinuousAndMissedMessagesDoNotMatter) {
  test::check_property(100, [] {
    Room room = room_with_music(30);
    Timeline attentive = over_the_wire(room.timeline());
    Timeline forgetful = attentive;
    ServerTime now{};
    for (int commands = any_int(1, 40); commands > 0; --commands) {
      now += Micros(any_int(0, 1) == 0 ? any_int(0, 100'000) : any_int(0, 8'000'000));
      const RoomControl control = any_control();
      const Timeline before = room.timeline();
      if (!room.control(control, kHost, now)) continue;
      const Segment& added = room.timeline().segments.back();
      const double reached = before.position_at(added.at);
      const bool may_jump =
          control.action == Action::seek || (control.action == Action::play && control.run_up) ||
          (control.action == Action::loop && added.loop && reached >= added.loop->end);
      RC_ASSERT(may_jump || added.position_at(added.at) == reached);
      RC_ASSERT(added.at >= now + 150ms && added.at > before.segments.back().at);
      for (const ServerTime time : {now, added.at - 1us}) {
        RC_ASSERT(room.timeline().position_at(time) == before.position_at(time));
      }
      attentive.update(over_the_wire(room.timeline()), now);
      if (any_int(0, 3) == 0) forgetful.update(over_the_wire(room.timeline()), now);
      if (any_int(0, 9) == 0) forgetful.update(over_the_wire(before), now);
    }
    forgetful.update(over_the_wire(room.timeline()), now);
    for (const Micros later : {0us, 100'000us, 9'000'000us}) {
      RC_ASSERT(forgetful.segment_at(now + later) == attentive.segment_at(now + later));
      RC_ASSERT(forgetful.position_at(now + later) == room.timeline().position_at(now + later));
    }
  });
}

}  // namespace
}  // namespace chartd::server
