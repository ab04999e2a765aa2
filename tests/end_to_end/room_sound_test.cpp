#include <gmock/gmock.h>

#include "tests/end_to_end/tunable_phone.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

using testing::HasSubstr;

TEST(RoomSound, TheHostChoosesOneSpeakerAndThatOutlivesAKill) {
  Daemon daemon({"--no-trust-loopback"});
  const Words set{"--token", daemon.token(), "room", "set", "--sound"};
  EXPECT_EQ(daemon.get_json("/api/v1/rooms/main")["sound"], "everyone");
  RawSocket phone(daemon.port());
  phone.upgrade();
  EXPECT_EQ(phone.next_message("members")["sound"], "everyone");

  EXPECT_THAT(daemon.chartctl({"room", "set", "--sound", "host"}).errors,
              HasSubstr("Only the host"));
  EXPECT_EQ(daemon.chartctl(set + Words{"nobody"}).status, 2);
  EXPECT_THAT(daemon.chartctl(set + Words{"host"}).output,
              HasSubstr("only the host plays the music"));
  EXPECT_EQ(phone.next_message("members")["sound"], "host");

  ASSERT_EQ(daemon.chartctl({"--token", daemon.token(), "room", "lock"}).status, 0);
  daemon.stop(kSigKill);
  daemon.start();
  EXPECT_EQ(daemon.get_json("/api/v1/rooms/main")["sound"], "host");
}

TEST(RoomSound, OnlyTheHostTunesAndEachPhoneGetsItsOwnResult) {
  const Daemon daemon({"--no-trust-loopback"});
  daemon.upload(Sample().package());
  const std::string route = "/api/v1/rooms/main/tuning";
  const auto as_host = [&](const std::string& target, const std::string& body) {
    return daemon.call("POST", target, body, {{"Authorization", "Bearer " + daemon.token()}});
  };
  EXPECT_EQ(verdict(as_host(route, "")), "409 cannot-tune");

  RawSocket loud(daemon.port()), muted(daemon.port());
  const std::string loud_id = join_ready_to_tune(daemon, loud);
  const std::string muted_id = join_ready_to_tune(daemon, muted);
  EXPECT_EQ(verdict(daemon.call("POST", route)), "401 token-required");
  const Json tuning = Json::parse(as_host(route, "").body);
  EXPECT_EQ(loud.next_message("tuning"), tuning);

  const auto results_with = [&](int offset_us) {
    const Json tuned{{"member", loud_id}, {"outcome", "tuned"}, {"offset_us", offset_us}};
    const Json unheard{{"member", muted_id}, {"outcome", "unheard"}};
    return dump({{"id", tuning["id"]}, {"results", Json::array({tuned, unheard})}});
  };
  EXPECT_EQ(verdict(daemon.call("POST", route + "/results", results_with(1))),
            "401 token-required");
  EXPECT_THAT(as_host(route + "/results", results_with(500'001)).body, HasSubstr("offset_us"));
  EXPECT_EQ(as_host(route + "/results", results_with(37'000)).status, 204);
  EXPECT_EQ(loud.next_message("tuning_result")["offset_us"], 37'000);
  EXPECT_EQ(muted.next_message("tuning_result")["outcome"], "unheard");
  EXPECT_EQ(verdict(as_host(route + "/results", results_with(37'000))), "409 cannot-tune");

  loud.send_message(R"({"type":"status","tuning":"tuned"})");
  loud.send_message(R"({"type":"ping","client_us":0})");
  loud.next_message("pong");
  EXPECT_THAT(daemon.chartctl({"room", "status"}).output,
              testing::AllOf(HasSubstr(" tuned"), HasSubstr(" untuned")));
}

}  // namespace
}  // namespace chartd::test
