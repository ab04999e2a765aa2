#include <gmock/gmock.h>

#include "common/base/text.hpp"
#include "common/derive/demo/demo.hpp"
#include "tests/harness/playtest_group.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Gives a pause, and expects every client to stop exactly where the server says.
void expect_all_to_stop_together(PlaytestGroup& group) {
  const Segment pause = group.command({Action::pause});
  for (const client::Moment& moment : group.moments()) {
    EXPECT_TRUE(moment.frame.paused);
    EXPECT_EQ(moment.frame.position, pause.position);
    EXPECT_EQ(moment.frame.step, logic_step(pause.position));
  }
}

TEST(Lockstep, ThreeClientsPlaySlowDownPauseSeekAndResumeAsOne) {
  const Daemon daemon;
  const TempDir folder;
  write_bytes(folder / "test.pez", demo_package());
  const std::string id = daemon.client().upload(folder / "test.pez").id;
  PlaytestGroup group(daemon, 3);

  group.command({Action::play});
  const Segment slow = group.command({.action = Action::rate, .rate = 0.25});
  EXPECT_GT(slow.position, 0.1);
  for (const client::Moment& moment : group.moments()) {
    EXPECT_EQ(moment.chart, id);
    EXPECT_NEAR(moment.frame.position, slow.position + 0.25 * to_seconds(moment.server - slow.at),
                1e-9);
  }
  expect_all_to_stop_together(group);

  for (auto& player : group.players) {
    const TimeService before = player.session.time_service();
    EXPECT_EQ(before.time_scale(), 0.25);
    EXPECT_TRUE(eventually([&] {
      EXPECT_EQ(player.session.frame()->frame.delta.scaled, 0);
      return player.session.time_service().unscaled_elapsed() > before.unscaled_elapsed() + 0.05;
    }));
    EXPECT_EQ(player.session.time_service().scaled_elapsed(), before.scaled_elapsed());
  }

  group.command({.action = Action::seek, .position = 20});
  for (const client::Moment& moment : group.moments()) EXPECT_EQ(moment.frame.step, 1200);
  group.command({Action::play});
  expect_all_to_stop_together(group);
  EXPECT_GT(group.moments().front().frame.position, 20);
}

TEST(Lockstep, ClientsAgreeOnEveryPauseThroughDelaysStallsAndCuts) {
  const Daemon daemon;
  PlaytestGroup group(daemon, 3, &kGoodWifi);
  auto& stalled = group.players.front();
  auto& cut = group.players.back();
  ASSERT_TRUE(eventually([&] { return !cut.session.state().identity.member.empty(); }));
  const std::string member = cut.session.state().identity.member;

  for (int round = 0; round < 4; ++round) {
    group.command({Action::play});
    stalled.proxy->set_stalled(true);
    daemon.client().control("main", {.action = Action::rate, .rate = 0.3 + round});
    cut.proxy->cut();
    daemon.client().control("main", {Action::pause});
    // Once, the stall lasts until the client gives that connection up.
    if (round == 0) {
      ASSERT_TRUE(eventually([&] { return !stalled.session.state().connected; }));
    }
    stalled.proxy->set_stalled(false);
    expect_all_to_stop_together(group);
  }
  EXPECT_GE(cut.proxy->connections_made(), 5);
  EXPECT_EQ(cut.session.state().identity.member, member);
  EXPECT_EQ(daemon.get_json("/api/v1/rooms/main")["members"].size(), 3);
}

TEST(Lockstep, AfterARestartClientsResyncAndTheRoomIsPausedWithItsChart) {
  Daemon daemon;
  const std::string id = daemon.upload(Sample().package());
  PlaytestGroup group(daemon, 2);
  group.command({.action = Action::seek, .position = 12});
  group.command({Action::play});
  client::RoomSession& session = group.players.front().session;
  const client::RoomState before = session.state();
  daemon.stop(kSigTerm);
  daemon.start();

  ASSERT_TRUE(eventually([&] {
    const client::RoomState now = session.state();
    return now.synced && now.timeline.epoch != before.timeline.epoch &&
           now.roster.member_count == 2;
  }));
  const client::Moment moment = session.frame().value();
  EXPECT_TRUE(moment.frame.paused);
  EXPECT_GE(moment.frame.position, 12);
  EXPECT_EQ(moment.chart, id);
  EXPECT_EQ(session.state().identity.member, before.identity.member);
  EXPECT_LE(to_us(moment.server - moment.error_bound),
            daemon.get_json("/api/v1/time")["server_us"]);
  group.command({Action::play});
  expect_all_to_stop_together(group);
}

TEST(Lockstep, NamedRoomsAreTheHostsAndOutliveAKill) {
  Daemon daemon({"--no-trust-loopback"});
  const std::string id = daemon.upload(Sample().package());
  const Words host{"--token", daemon.token(), "--room", "side"};
  EXPECT_THAT(daemon.chartctl({"room", "create", "--room", "side"}).errors,
              HasSubstr("Only the host"));
  EXPECT_THAT(daemon.chartctl(host + Words{"room", "lock"}).errors, HasSubstr("no such room"));
  ASSERT_EQ(daemon.chartctl(host + Words{"room", "create", "--chart", id.substr(0, 8)}).status, 0);
  ASSERT_EQ(daemon.chartctl(host + Words{"room", "lock"}).status, 0);
  daemon.stop(kSigKill);
  daemon.start();
  daemon.upload(Sample{.name = "Other"}.package());
  EXPECT_EQ(daemon.get_json("/api/v1/rooms/side")["timeline"]["segments"].back()["chart"], id);
  EXPECT_EQ(verdict(daemon.call("POST", "/api/v1/rooms/side/control", R"({"action":"play"})")),
            "403 room-locked");
  EXPECT_THAT(daemon.chartctl({"room", "rate", "0.25"}).output, HasSubstr("0.25×"));
  EXPECT_EQ(daemon.chartctl({"room", "seek", "-1"}).status, 2);

  RawSocket socket(daemon.port());
  ASSERT_EQ(socket.upgrade("/api/v1/rooms/side/ws").status, 101);
  ASSERT_FALSE(socket.next_message("timeline").is_null());
  ASSERT_EQ(daemon.chartctl(host + Words{"room", "remove"}).status, 0);
  EXPECT_EQ(socket.next_message("error")["code"], "room-not-found");
  client::RoomSession late({daemon.url()}, {.room = "side"});
  EXPECT_THROW(late.wait_until_synced(60s), client::Error);
}

TEST(Lockstep, MisbehavingClientsAreDroppedAndTheRestPlayOn) {
  const Daemon daemon;
  PlaytestGroup group(daemon, 2);
  const std::string ping = R"({"type":"ping","id":7,"client_us":123,"unknown":1})";
  RawSocket malformed(daemon.port()), oversized(daemon.port()), flooding(daemon.port(), 2048);
  for (RawSocket* socket : {&malformed, &oversized, &flooding})
    ASSERT_EQ(socket->upgrade().status, 101);

  malformed.send_message("{\"type\":");
  EXPECT_EQ(malformed.next_message("error")["code"], "bad-message");
  malformed.send_message(ping);
  const Json pong = malformed.next_message("pong");
  EXPECT_EQ(pong["client_us"], 123);
  EXPECT_LE(pong["received_us"], pong["sent_us"]);

  oversized.send_message(std::string(64 * 1024 + 1, ' '));
  EXPECT_TRUE(oversized.next_message("none").is_null());
  EXPECT_EQ(oversized.close_code(), 1009);

  // It never reads, so the only way to be rid of it is to hang up.
  EXPECT_TRUE(eventually([&] {
    for (int i = 0; i < 200; ++i) flooding.send_message(ping);
    return !flooding.send_message(ping);
  }));
  group.command({Action::play});
  expect_all_to_stop_together(group);
  EXPECT_EQ(RawSocket(daemon.port())
                .upgrade("/api/v1/rooms/main/ws", "Origin: http://site.test\r\n")
                .status,
            403);
}

TEST(Lockstep, ChartctlClockPrintsTheSharedClock) {
  const Daemon daemon;
  PlaytestGroup(daemon, 1).command({.action = Action::seek, .position = 2.5});
  const Outcome outcome = daemon.chartctl({"clock", "--seconds", "0.3"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const Json line = Json::parse(split(outcome.output, '\n').at(0));
  EXPECT_EQ(line["position"], 2.5);
  EXPECT_EQ(line["step"], 150);
  EXPECT_EQ(line["paused"], true);
  EXPECT_LE(line["server_us"].get<long>() - line["error_bound_us"].get<long>(),
            daemon.get_json("/api/v1/time")["server_us"]);
}

TEST(Lockstep, ChartctlSaysThatASongHasEndedAndASeekDoesNotStartIt) {
  const Daemon daemon;
  daemon.upload(Sample().package());
  ASSERT_EQ(daemon.chartctl({"room", "play"}).status, 0);
  EXPECT_THAT(daemon.chartctl({"room", "seek", "600"}).output, HasSubstr("Ended at"));
  EXPECT_THAT(daemon.chartctl({"room", "seek", "1"}).output, HasSubstr("Paused at 0:01"));
}

TEST(Lockstep, ChartctlSaysWhenTheMemberWhoSteeredIsTheHost) {
  const Daemon daemon;
  PlaytestGroup group(daemon, 1);
  group.players.front().session.control({.action = Action::rate, .rate = 0.5});
  EXPECT_TRUE(eventually([&] {
    const std::string status = daemon.chartctl({"room", "status"}).output;
    return status.find("(rate by Player 1, the host)") != std::string::npos;
  }));
}

TEST(Lockstep, BotsAndTheExampleLoadTheChartAnswerAReadyCheckAndPlay) {
  const Daemon daemon;
  daemon.upload(Sample().package());
  Process bots(
      {program_path("chartctl"), "--server", daemon.url(), "bots", "-n", "5", "--format", "json"});
  Process example({program_path("follow_room"), daemon.url(), "120"});
  ASSERT_TRUE(eventually([&] {
    const Json members = daemon.get_json("/api/v1/rooms/main")["members"];
    return std::count_if(members.begin(), members.end(), [](const Json& member) {
             return member["state"] == "ready" && member["error_bound_us"].is_number();
           }) == 6;
  }));
  EXPECT_THAT(daemon.chartctl({"room", "status"}).output,
              testing::ContainsRegex("Bot 5 +player +ready .* ±[^\n]* host\n"));
  ASSERT_EQ(daemon.chartctl({"room", "ready-check", "--run-up", "0.1"}).status, 0);
  EXPECT_EQ(example.wait(), 0);
  EXPECT_THAT(example.output(), HasSubstr(": floor 1"));
  bots.signal(kSigInt);
  EXPECT_EQ(bots.wait(), 0);
  const Json summary = Json::parse(bots.output());
  EXPECT_EQ(summary["tables"], 5);
  EXPECT_EQ(summary["changes"], 5);
  EXPECT_GT(summary["steps"], 5);
  EXPECT_TRUE(eventually([&] { return daemon.get_json("/api/v1/rooms/main")["members"].empty(); }));
}

}  // namespace
}  // namespace chartd::test
