#include "server/rooms/room_hub.hpp"

#include <gmock/gmock.h>

#include <list>

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

struct FakePeer : Peer {
  void send(Outgoing message) override {
    received.push_back(message.text ? decode_server_message(*message.text).value() : message.pong);
  }
  void close(CloseCode code) override { closed = code; }

  template <typename Message>
  Message last() const {
    for (auto message = received.rbegin(); message != received.rend(); ++message) {
      if (const auto* found = std::get_if<Message>(&*message)) return *found;
    }
    return {};
  }

  std::vector<ServerMessage> received;
  std::optional<CloseCode> closed;
};

const RoomChart kFirst{"a1", "a", 100}, kRevision{"a2", "a", 100}, kOther{"b1", "b", 50};

struct Rooms : testing::Test {
  RoomChannel& main() { return *hub.find("main").value(); }
  const Segment& scheduled() { return main().room().timeline().segments.back(); }
  void say(FakePeer& peer, const ClientMessage& message) {
    main().receive(peer, encode(message), now);
  }
  void join(FakePeer& peer, Hello hello = {}, bool is_host = false) {
    main().attach(peer, is_host, now);
    say(peer, hello);
  }
  void pass(Micros duration) {
    for (const ServerTime end = now + duration; now < end;) hub.tick(now += 50ms);
  }
  void play_with(FakePeer& peer) {
    join(peer, {}, true);
    say(peer, Status{MemberState::playing, "a1"});
    say(peer, RoomControl{Action::play});
    pass(2s);
  }

  std::map<std::string, RoomRecord> saved;
  RoomHub::Storage storage{[this](const RoomRecord& room) { saved[room.name] = room; },
                           [this](const std::string& name) { saved.erase(name); }};
  RoomHub hub{{.max_rooms = 2, .max_room_members = 3}, "epoch", storage, {}, kFirst};
  ServerTime now = server_time(1'000'000);
  FakePeer one, two, three, four;
};

TEST_F(Rooms, EveryoneSeesWhoPausedUnlessTheRoomIsLocked) {
  join(one, {"Left"});
  join(two, {"Desk"}, true);
  say(one, RoomControl{Action::pause});
  EXPECT_EQ(two.last<Timeline>().segments.back().by, "Left");
  ASSERT_TRUE(hub.configure("main", {.locked = true}, now));
  say(one, RoomControl{Action::play});
  EXPECT_EQ(one.last<ApiError>().code, "room-locked");
  EXPECT_TRUE(scheduled().paused);
  say(two, RoomControl{Action::play});
  EXPECT_FALSE(one.last<Timeline>().segments.back().paused);
}

TEST_F(Rooms, AReadyCheckWaitsForPlayersOfThisChartOnly) {
  join(one);
  join(two);
  join(three, {.role = Role::spectator});
  say(one, Status{MemberState::ready, "a1"});
  say(two, Status{MemberState::ready, "an older chart"});
  say(one, RoomControl{Action::ready_check});
  pass(1s);
  EXPECT_TRUE(scheduled().paused);
  EXPECT_TRUE(three.last<Roster>().ready_check);
  EXPECT_EQ(three.last<Roster>().members.at(1).status.state, MemberState::loading);
  say(two, Status{MemberState::ready, "a1"});
  EXPECT_EQ(three.last<Timeline>().segments.back().position, -3);
  EXPECT_FALSE(scheduled().paused);
}

TEST_F(Rooms, OnlyTheHostStartsWithoutTheSlowOnes) {
  join(one);
  join(two, {}, true);
  say(one, RoomControl{Action::start});
  EXPECT_EQ(one.last<ApiError>().code, "host-only");
  say(two, RoomControl{.action = Action::start, .run_up = 2});
  EXPECT_EQ(scheduled().position, -2);
}

TEST_F(Rooms, TheLeadFollowsTheSlowestMemberWhoIsThere) {
  join(one);
  join(two);
  say(one, Status{.round_trip = 100ms});
  EXPECT_EQ(main().room().members.lead(), 300ms);
  say(two, Status{.round_trip = 1h});
  say(one, RoomControl{Action::play});
  EXPECT_EQ(scheduled().at, now + 500ms);
  main().detach(two, false, now);
  say(one, Status{.round_trip = 4ms});
  EXPECT_EQ(main().room().members.lead(), 150ms);
}

TEST_F(Rooms, AMemberKeepsItsIdentityEvenWhileItsOldConnectionLingers) {
  join(one, {"Left"});
  const auto identity = one.last<Welcome>();
  join(two, {.rejoin_key = identity.rejoin_key});
  main().detach(one, false, now);
  pass(50ms);
  EXPECT_EQ(two.last<Welcome>().member, identity.member);
  ASSERT_EQ(two.last<Roster>().members.size(), 1);
  EXPECT_EQ(two.last<Roster>().members[0].name, "Left");
  EXPECT_TRUE(two.last<Roster>().members[0].connected);
  join(three, {.rejoin_key = identity.member});
  EXPECT_NE(three.last<Welcome>().member, identity.member);
}

TEST_F(Rooms, AnAbsentMemberIsAwayForTenMinutesButGivesUpItsPlace) {
  for (FakePeer* peer : {&one, &two, &three, &four}) join(*peer);
  EXPECT_EQ(four.last<ApiError>().code, "room-full");
  main().detach(one, false, now);
  main().detach(two, false, now + 1s);
  say(four, Hello{});
  pass(50ms);
  EXPECT_EQ(four.last<Roster>().members.at(0).status.state, MemberState::away);
  EXPECT_EQ(four.last<Roster>().member_count, 3);
  hub.tick(now + 11min);
  EXPECT_EQ(four.last<Roster>().member_count, 2);
}

TEST_F(Rooms, FiftyMembersSeeEachOtherAndACrowdGetsShortListsSoon) {
  RoomHub large({}, "epoch", storage, {}, kFirst);
  RoomChannel& room = *large.find("main").value();
  std::list<FakePeer> peers;
  const auto grow_to = [&](std::size_t count) {
    while (peers.size() < count) {
      room.attach(peers.emplace_back(), false, now);
      room.receive(peers.back(), encode(Hello{}), now);
    }
    for (const ServerTime end = now + 1500ms; now < end;) large.tick(now += 50ms);
  };
  grow_to(50);
  for (const FakePeer& peer : peers) ASSERT_EQ(peer.last<Roster>().members.size(), 50);
  grow_to(500);
  for (const FakePeer& peer : peers) {
    ASSERT_EQ(peer.last<Roster>().member_count, 500);
    ASSERT_EQ(peer.last<Roster>().members.size(), 8);
  }
}

TEST_F(Rooms, ANameIsCutByCharactersAndLosesItsControlCharacters) {
  std::string long_name;
  for (int i = 0; i < 50; ++i) long_name += "谱";
  join(one, {" a\x1b\nb "});
  join(two, {long_name});
  pass(50ms);
  EXPECT_EQ(one.last<Roster>().members.at(0).name, "a  b");
  EXPECT_EQ(one.last<Roster>().members.at(1).name, long_name.substr(0, 120));
}

TEST_F(Rooms, AGuestCannotPassForTheHost) {
  join(one, {.name = "Ann"}, true);
  join(two);
  const auto listed_as = [&](const std::string& name) {
    say(two, Hello{.name = name});
    pass(50ms);
    return one.last<Roster>().members.at(1).name;
  };
  EXPECT_EQ(listed_as("Ghost hostess"), "Ghost hostess");
  EXPECT_EQ(listed_as("Ann, the HOST"), "Ann, the HOST (guest)");
  EXPECT_EQ(listed_as("主机"), "主机 (guest)");
  EXPECT_EQ(listed_as("host " + std::string(50, 'x')).size(), 40);
  EXPECT_EQ(listed_as(" host "), "host (guest)");
  EXPECT_TRUE(two.last<Roster>().members.at(0).is_host);
  EXPECT_FALSE(two.last<Roster>().members.at(1).is_host);

  say(two, RoomControl{.action = Action::seek, .position = 5});
  EXPECT_EQ(one.last<Timeline>().segments.back().by, "host (guest)");
  EXPECT_FALSE(one.last<Timeline>().segments.back().by_host);
  say(one, RoomControl{.action = Action::seek, .position = 2});
  EXPECT_TRUE(two.last<Timeline>().segments.back().by_host);
  EXPECT_EQ(two.last<Timeline>().segments.back().pass, 1);
}

TEST_F(Rooms, BadMessagesGetAnErrorAndAFloodIsClosed) {
  join(one);
  for (const std::string& text :
       {std::string("{"), std::string("[]"), std::string(5000, '['),
        std::string(R"({"type":"dance"})"), std::string(R"({"type":"ping"})"),
        std::string(R"({"type":"control","action":"rate","rate":1e999})")}) {
    one.received.clear();
    main().receive(one, text, now);
    EXPECT_EQ(one.last<ApiError>().code, "bad-message") << text;
  }
  for (int i = 0; i < 3000; ++i) say(one, Ping{});
  EXPECT_EQ(one.last<ApiError>().code, "too-many-messages");
  EXPECT_EQ(one.closed, Peer::CloseCode::policy);
}

TEST_F(Rooms, AnotherChartStartsPausedAtZeroAndNamesItself) {
  play_with(one);
  hub.library_changed(kOther, {}, now);
  const Timeline timeline = one.last<Timeline>();
  EXPECT_EQ(timeline.segment_at(now).chart, "a1");
  EXPECT_EQ(
      timeline.segments.back(),
      (Segment{.at = now + 150ms, .chart = "b1", .stop_at = 50, .action = "chart", .pass = 1}));
}

TEST_F(Rooms, ARevisionWaitsForThePauseAndKeepsThePosition) {
  play_with(one);
  hub.library_changed(kRevision, {}, now);
  pass(1s);
  EXPECT_EQ(scheduled().chart, "a1");
  EXPECT_EQ(one.last<Roster>().pending_chart, "a2");
  say(one, RoomControl{Action::pause});
  EXPECT_EQ(scheduled().chart, "a2");
  EXPECT_EQ(scheduled().position, 3);
}

TEST_F(Rooms, ARevisionComesInAsTheLoopWraps) {
  play_with(one);
  say(one, RoomControl{.action = Action::loop, .loop = Loop{1, 5}});
  hub.library_changed(kRevision, {}, now);
  pass(5s);
  EXPECT_EQ(scheduled().chart, "a2");
  EXPECT_NEAR(scheduled().position, 1, 1e-5);
  EXPECT_EQ(scheduled().loop, (Loop{1, 5}));
  EXPECT_FALSE(scheduled().paused);
}

TEST_F(Rooms, ARevisionComesAtOnceOrByHandIfTheHostSaysSo) {
  play_with(one);
  ASSERT_TRUE(hub.configure("main", {.reload = ReloadPolicy::now}, now));
  hub.library_changed(kRevision, {}, now);
  EXPECT_EQ(scheduled().chart, "a2");
  EXPECT_EQ(scheduled().position, 2);
  ASSERT_TRUE(hub.configure("main", {.reload = ReloadPolicy::manual}, now));
  hub.library_changed(kFirst, {}, now);
  say(one, RoomControl{Action::pause});
  EXPECT_EQ(scheduled().chart, "a2");
  say(one, RoomControl{Action::reload});
  EXPECT_EQ(scheduled().chart, "a1");
}

TEST_F(Rooms, ARoomWithItsOwnChartIgnoresUploadsAndLetsGoOfARemovedOne) {
  ASSERT_EQ(hub.configure("side", {.chart = {{"b1", kOther}}}, now), true);
  const Room& side = hub.find("side").value()->room();
  hub.library_changed(kRevision, {}, now);
  EXPECT_EQ(side.chart_id(), "b1");
  hub.library_changed(kRevision, {"b1"}, now);
  EXPECT_FALSE(side.chart_id());
  EXPECT_FALSE(saved.at("side").options.chart);
}

TEST_F(Rooms, NamesAndTheirNumberAreLimitedAndMainStays) {
  EXPECT_EQ(hub.configure("a\"b", {}, now).error().code, ErrorCode::bad_room_name);
  ASSERT_TRUE(hub.configure("side", {}, now));
  EXPECT_EQ(hub.configure("third", {}, now).error().code, ErrorCode::too_many_rooms);
  EXPECT_EQ(hub.remove("main", now).error().code, ErrorCode::room_permanent);
  hub.find("side").value()->attach(one, false, now);
  ASSERT_TRUE(hub.remove("side", now));
  EXPECT_EQ(one.closed, Peer::CloseCode::going_away);
  EXPECT_FALSE(saved.contains("side"));
}

TEST_F(Rooms, ARoomComesBackPausedWhereItWas) {
  play_with(one);
  hub.close(now);
  const RoomHub restarted({}, "later", storage, {{saved.at("main"), kFirst}}, kFirst);
  const Segment& segment = restarted.find("main").value()->room().timeline().segments.back();
  EXPECT_TRUE(segment.paused);
  EXPECT_EQ(segment.position, 1.85);
  EXPECT_EQ(segment.chart, "a1");
}

TEST(Outbox, KeepsTheNewestStateForASlowReaderAndDropsOneThatNeverReads) {
  Outbox outbox;
  for (std::int64_t sequence = 1; sequence <= 1000; ++sequence) {
    ASSERT_TRUE(outbox.push(outgoing(Timeline{"epoch", sequence})));
    ASSERT_LE(outbox.size(), 16);
  }
  std::string last;
  while (!outbox.empty()) last = *outbox.pop({});
  EXPECT_THAT(last, testing::HasSubstr("\"sequence\":1000"));
  int pongs = 0;
  while (outbox.push(outgoing(Pong{}))) ++pongs;
  EXPECT_EQ(pongs, 256);
  EXPECT_THAT(*outbox.pop(server_time(77)), testing::HasSubstr("\"sent_us\":77"));
}

}  // namespace
}  // namespace chartd::server
