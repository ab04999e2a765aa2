#include "server/rooms/tuning.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace chartd::server {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

struct Tunings : testing::Test {
  std::string add_member(MemberState state, std::optional<TuningState> tuning) {
    const std::string key = fmt::format("{:032x}", room.members.size());
    std::string id = room.members.join({}, false, key).value().member;
    room.members.update(id, {.state = state, .tuning = tuning}, room.chart_id());
    return id;
  }
  std::string add_phone(TuningState tuning = TuningState::untuned) {
    return add_member(MemberState::ready, tuning);
  }
  std::vector<std::string> players_of_turns() const {
    const Tuning tuning = plan_tuning(room, std::nullopt, now).value();
    std::vector<std::string> players;
    players.reserve(tuning.turns.size());
    for (const TuningTurn& turn : tuning.turns) players.push_back(turn.member.value_or("host"));
    return players;
  }
  std::string refusal(const std::optional<Tuning>& unfinished = std::nullopt) const {
    const Outcome<Tuning> tuning = plan_tuning(room, unfinished, now);
    return tuning ? "" : tuning.error().message.in(Language::english);
  }

  Room room{
      {.name = "main"}, RoomChart{.id = "a1", .series = "a", .music_seconds = 100}, "epoch", {}};
  ServerTime now = server_time(1'000'000);
};

TEST_F(Tunings, OnlyReadyPlayersThatKnowOfTuningGetATurn) {
  add_member(MemberState::ready, std::nullopt);
  add_member(MemberState::loading, TuningState::untuned);
  room.members.disconnect(add_phone(), now);
  EXPECT_THAT(refusal(), HasSubstr("No phone is ready"));
  const std::string phone = add_phone(TuningState::tuned);
  EXPECT_THAT(players_of_turns(), ElementsAre("host", phone, "host"));
}

TEST_F(Tunings, TenPhonesTakeThirteenSecondsAndNeighboursDifferInTheirGap) {
  for (int i = 0; i < 10; ++i) add_phone();
  const std::vector<TuningTurn> turns = plan_tuning(room, std::nullopt, now).value().turns;
  ASSERT_EQ(turns.size(), 12);
  EXPECT_LT(turns.back().rising + 1s - now, 13s);
  for (std::size_t i = 1; i < turns.size(); ++i) {
    EXPECT_EQ(turns[i].rising - turns[i - 1].rising, 1s);
    EXPECT_GE(std::chrono::abs(turns[i].falling - turns[i - 1].falling - 1s), 20ms);
  }
}

TEST_F(Tunings, ACrowdIsTunedFortyAtATimeAndTheUntunedFirst) {
  for (int i = 0; i < 45; ++i) add_phone(TuningState::tuned);
  const std::string latecomer = add_phone();
  const std::vector<std::string> players = players_of_turns();
  EXPECT_EQ(players.size(), 45);
  EXPECT_EQ(std::ranges::count(players, "host"), 5);
  EXPECT_EQ(players.at(1), latecomer);
}

TEST_F(Tunings, NeedsAQuietRoomAndAHostThatVanishesBlocksNoLaterOne) {
  add_phone();
  const Tuning abandoned = plan_tuning(room, std::nullopt, now).value();
  EXPECT_THAT(refusal(abandoned), HasSubstr("under way"));
  now += 5s;
  EXPECT_EQ(refusal(abandoned), "");
  ASSERT_TRUE(room.control({.action = Action::play}, {}, now));
  EXPECT_THAT(refusal(), HasSubstr("Pause it"));
  now += 101s;
  EXPECT_EQ(refusal(), "");
}

TEST_F(Tunings, AResultForAPhoneThatHasLeftOrHadNoTurnIsDropped) {
  const std::string stays = add_phone(), left_out = add_phone(), closes = add_phone(),
                    drops_out = add_phone(), walks_off = add_phone();
  const Tuning tuning = plan_tuning(room, std::nullopt, now).value();
  const std::string latecomer = add_phone();
  room.members.remove(closes);
  room.members.disconnect(drops_out, now);
  room.members.update(walks_off, {.state = MemberState::away}, room.chart_id());
  TuningResults heard{.id = tuning.id, .results = {}};
  for (const std::string& member : {stays, closes, drops_out, walks_off, latecomer}) {
    heard.results.push_back({.member = member, .outcome = TuningOutcome::tuned, .offset = 37ms});
  }
  const std::vector<TuningResult> due = results_due(room, tuning, heard);
  ASSERT_EQ(due.size(), 2);
  EXPECT_EQ(due[0].member, stays);
  EXPECT_EQ(due[0].offset, 37ms);
  EXPECT_EQ(due[1].member, left_out);
  EXPECT_EQ(due[1].outcome, TuningOutcome::cancelled);
}

TEST(TuningResultsBody, AFaultNamesItsField) {
  for (const auto& [result, field] : std::vector<std::pair<std::string, std::string>>{
           {R"({"outcome":"unheard"})", "member"},
           {R"({"member":"m","outcome":"loud"})", "outcome"},
           {R"({"member":"m","outcome":"tuned"})", "offset_us"},
           {R"({"member":"m","outcome":"tuned","offset_us":-500001})", "offset_us"}}) {
    const auto parsed = parse_tuning_results(R"({"id":1,"results":[)" + result + "]}");
    ASSERT_FALSE(parsed) << result;
    EXPECT_THAT(parsed.error().message.in(Language::english), HasSubstr(field));
  }
}

}  // namespace
}  // namespace chartd::server
