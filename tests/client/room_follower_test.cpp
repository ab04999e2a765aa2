#include "client/lib/room_follower.hpp"

#include <gtest/gtest.h>

#include "client/lib/requests.hpp"

namespace chartd::client {
namespace {

using namespace std::chrono_literals;

const Error kCut(0, "unreachable", "cut");

struct Follower : testing::Test {
  Follower() { follower.connected(now); }

  /// Answers its probes at once, from a server whose clock is `offset` ahead.
  void answer_probes(int count, Micros offset) {
    for (; count > 0; --count) {
      now = std::max(now, follower.next_due());
      const ServerTime server = server_time(to_us(now)) + offset;
      follower.receive(Pong{std::get<Ping>(follower.take_due(now).at(0)), server, server}, now);
    }
  }

  LocalTime now = local_time(1'000'000);
  RoomFollower follower{{.name = "Left"}};
};

TEST_F(Follower, RejoinsWithItsKeyAndRepeatsItsStatus) {
  follower.take_due(now);
  follower.receive(Welcome{"id", "key"}, now);
  follower.report({MemberState::ready, "chart"});
  follower.disconnected(kCut, 0);
  EXPECT_TRUE(follower.take_due(now).empty());
  follower.connected(now);
  EXPECT_EQ(std::get<Hello>(follower.take_due(now).at(1)).rejoin_key, "key");
  follower.receive(Welcome{"id", "key"}, now);
  EXPECT_EQ(std::get<Status>(follower.take_due(now).at(0)).chart, "chart");
}

TEST_F(Follower, BacksOffUntilItHasBeenInSyncAgain) {
  EXPECT_EQ(follower.disconnected(kCut, 0), 50ms);
  EXPECT_EQ(follower.disconnected(kCut, 1), 200ms);
  for (int i = 0; i < 100; ++i) follower.disconnected(kCut, 1);
  EXPECT_EQ(follower.disconnected(kCut, 1), 3s);
  follower.connected(now);
  answer_probes(8, 0s);
  EXPECT_EQ(follower.disconnected(kCut, 1), 100ms);
}

TEST_F(Follower, PlaysOnWhileCutOffAndNoticesSilence) {
  follower.receive(Timeline{"a", 1, {{.paused = false}}}, now);
  EXPECT_FALSE(follower.frame(now));
  answer_probes(8, 9s);
  for (int unanswered = 0; unanswered < 6; ++unanswered) follower.take_due(follower.next_due());
  EXPECT_FALSE(follower.is_stalled(now + 3s));
  EXPECT_TRUE(follower.is_stalled(now + 3001ms));
  follower.disconnected(kCut, 0);
  EXPECT_NEAR(follower.frame(local_time(5'000'000))->frame.position, 14, 1e-4);
}

TEST_F(Follower, ForgetsTheOldClockAtANewEpoch) {
  follower.receive(Timeline{"a", 7}, now);
  answer_probes(8, 1h);
  ASSERT_TRUE(follower.frame(now));
  follower.receive(Timeline{"b", 0}, now);
  EXPECT_FALSE(follower.state().synced);
  EXPECT_FALSE(follower.frame(now));
  answer_probes(8, -1s);
  EXPECT_TRUE(follower.state().synced);
  EXPECT_EQ(to_us(follower.frame(now)->server), to_us(now - 1s));
}

TEST(Endpoint, TakesAnAddressAsTheQrCodeOrAPersonGivesIt) {
  EXPECT_EQ(target_of(url_of({"192.168.1.2:8080"}), "/healthz"), "/healthz");
  EXPECT_EQ(target_of(url_of({"http://pc:8080/test.pez"}), "/test.pez"), "/test.pez");
  EXPECT_EQ(target_of(url_of({"http://pc/charts/?code=1"}), "/x", {{"series", "a&b"}}),
            "/charts/x?code=1&series=a%26b");
  EXPECT_EQ(url_of({"http://[::1]:81"}).authority(), "[::1]:81");
  EXPECT_THROW(url_of({"ftp://pc"}), Error);
}

}  // namespace
}  // namespace chartd::client
