#include <gmock/gmock.h>

#include "tests/harness/daemon.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

using testing::ElementsAre;

const std::string kReplays = "/api/v1/charts/current/replays";

/// A press, and so many looks of two characters each.
Json piece_at(double start, std::size_t looks = 0) {
  return {{"format", 1},
          {"piece", std::to_string(start)},
          {"start", start},
          {"end", start + 10},
          {"rate", 0.5},
          {"preset", "standard"},
          {"mirrored", true},
          {"scale_x", 0.1 + 0.2},
          {"scale_y", 0.4},
          {"ends_at", nullptr},
          {"judge",
           {{"opened", 4},
            {"reached", 2},
            {"unsettled", {{{"note", 1}, {"grade", "good"}, {"error", -0.1}}, {{"note", 2}}}},
            {"free_until", 0.3}}},
          {"steps", "Bw-BEF" + std::string(2 * looks, 'A')}};
}

HttpReply send_pieces(const Daemon& daemon, const std::string& run, const std::vector<Json>& pieces,
                      const NamedValues& headers = {}) {
  const Json body{{"run", run}, {"player", "小明"}, {"device", "d1"}, {"pieces", pieces}};
  return daemon.call("POST", kReplays, dump(body), headers);
}

Words replayed_runs(const Daemon& daemon, const std::string& target = kReplays) {
  const Json page = daemon.get_json(target);
  Words runs;
  runs.reserve(page.at("replays").size());
  for (const Json& replay : page.at("replays")) runs.push_back(replay["run"]);
  return runs;
}

TEST(Replays, ComeBackAsSentAfterARestartAndOnlyForTheHost) {
  Daemon daemon;
  const std::string id = daemon.upload(Sample().package());
  const NamedValues guest{{"X-Forwarded-For", "192.0.2.1"}};
  EXPECT_EQ(send_pieces(daemon, "a", {piece_at(0), piece_at(10)}, guest).body, "{\"added\":2}\n");
  send_pieces(daemon, "b", {piece_at(30)});
  daemon.stop(kSigKill);
  daemon.start();

  const Json replay = daemon.get_json(kReplays)["replays"].at(1);
  EXPECT_EQ(replay["pieces"], Json({piece_at(0), piece_at(10)}));
  EXPECT_EQ(replay["player"], "小明");
  EXPECT_EQ(replay["device"], "d1");
  EXPECT_EQ(daemon.get_json(kReplays + "?start=12&end=25")["replays"].at(0)["pieces"],
            Json::array({piece_at(10)}));
  EXPECT_THAT(replayed_runs(daemon, kReplays + "?start=21"), ElementsAre("b"));
  EXPECT_EQ(verdict(daemon.call("GET", kReplays + "?start=soon")), "400 bad-parameter");
  EXPECT_EQ(verdict(daemon.call("GET", kReplays, "", guest)), "401 token-required");

  daemon.upload(Sample{.first_x = 5}.package());
  EXPECT_THAT(replayed_runs(daemon), ElementsAre());
  EXPECT_EQ(daemon.get_json(kReplays)["revisions"], Json::array({{{"id", id}, {"revision", 1}}}));
}

TEST(Replays, OneThatIsMalformedOrSentAgainChangesNothing) {
  const Daemon daemon;
  daemon.upload(Sample().package());
  send_pieces(daemon, "a", {piece_at(0)});
  const std::string before = daemon.call("GET", kReplays).body;
  EXPECT_EQ(send_pieces(daemon, "a", {piece_at(0, 5)}).body, "{\"added\":0}\n");

  const std::vector<std::pair<std::string, Json>> faults{
      {"/format", 2},
      {"/piece", ""},
      {"/end", 19},
      {"/rate", 0},
      {"/scale_y", 1e300},
      {"/preset", "easy"},
      {"/judge/opened", 5},
      {"/judge/unsettled/0/note", 4},
      {"/judge/unsettled/0/grade", "miss"},
      {"/steps", "BAA"},           // a press that lacks its y
      {"/steps", "Ag"},            // an integer that is cut short
      {"/steps", "HA"},            // an unknown kind
      {"/steps", "A!"},            // no digit
      {"/steps", "AggggggggggB"},  // an integer of 55 bits
      {"/steps", std::string(65'538, 'A')}};
  for (const auto& [pointer, value] : faults) {
    Json piece = piece_at(20);
    piece[Json::json_pointer(pointer)] = value;
    const HttpReply reply = send_pieces(daemon, "a", {piece_at(10), piece});
    EXPECT_EQ(verdict(reply), "400 bad-request") << pointer;
    EXPECT_THAT(reply.body, testing::HasSubstr(pointer.substr(pointer.rfind('/') + 1)));
  }
  EXPECT_EQ(daemon.call("GET", kReplays).body, before);
}

TEST(Replays, OneHasASizeLimitAndManyComeInPages) {
  const Daemon daemon;
  daemon.upload(Sample().package());
  const auto send_900_kb = [&](const std::string& run, int first) {
    std::vector<Json> pieces;
    pieces.reserve(15);
    for (int i = first; i < first + 15; ++i) pieces.push_back(piece_at(i, 30'000));
    return verdict(send_pieces(daemon, run, pieces));
  };
  EXPECT_EQ(send_900_kb("a", 0), "200");
  EXPECT_EQ(send_900_kb("b", 0), "200");
  EXPECT_EQ(send_900_kb("b", 15), "200");
  EXPECT_EQ(send_900_kb("b", 30), "413 limit-exceeded");
  EXPECT_EQ(send_900_kb("c", 0), "200");

  const Json page = daemon.get_json(kReplays);
  ASSERT_EQ(page["replays"].size(), 2);
  EXPECT_EQ(page["replays"][1]["pieces"].size(), 30);
  EXPECT_THAT(replayed_runs(daemon, kReplays + "?after=" + page["next"].get<std::string>()),
              ElementsAre("a"));
}

TEST(Replays, TheOldestGoWholeAndARemovedChartFreesItsOwn) {
  const Daemon daemon({"--max-replay-bytes", "100000"});
  daemon.upload(Sample().package());
  for (const char* run : {"a", "b", "c"}) {
    send_pieces(daemon, run, {piece_at(0, 10'000), piece_at(10, 10'000)});
  }
  EXPECT_THAT(replayed_runs(daemon), ElementsAre("c", "b"));
  EXPECT_EQ(verdict(send_pieces(daemon, "d", {piece_at(0, 30'000), piece_at(10, 30'000)})),
            "507 quota-exceeded");
  EXPECT_THAT(replayed_runs(daemon), ElementsAre("c", "b"));

  daemon.call("DELETE", "/api/v1/charts/current");
  daemon.upload(Sample().package());
  EXPECT_THAT(replayed_runs(daemon), ElementsAre());
  for (const char* run : {"e", "f"}) send_pieces(daemon, run, {piece_at(0, 20'000)});
  EXPECT_THAT(replayed_runs(daemon), ElementsAre("f", "e"));
}

TEST(Replays, CountTowardsTheQuotaAndMakeRoomButNotInVainOrForAGuest) {
  const TempDir folder;
  const std::string package = Sample{.music_seconds = 5}.package();
  const Daemon daemon(
      {"--max-storage-bytes", std::to_string(package.size() + 200'000), "--open-uploads"});
  const std::string replays = "/api/v1/charts/" + daemon.upload(package) + "/replays";
  for (const char* run : {"a", "b", "c", "d"}) send_pieces(daemon, run, {piece_at(0, 30'000)});
  EXPECT_THAT(replayed_runs(daemon), ElementsAre("d", "c", "b"));

  const auto upload = [&](std::uint64_t padding, const NamedValues& headers) {
    Sample{.name = "Other", .music_seconds = 5}.write_padded(folder / "other.pez", padding);
    return verdict(daemon.call("PUT", "/test.pez", read_bytes(folder / "other.pez"), headers));
  };
  EXPECT_EQ(upload(200'000, {}), "507 quota-exceeded");
  EXPECT_EQ(upload(90'000, {{"X-Forwarded-For", "192.0.2.1"}}), "507 quota-exceeded");
  EXPECT_THAT(replayed_runs(daemon, replays), ElementsAre("d", "c", "b"));
  EXPECT_EQ(upload(90'000, {}), "201");
  EXPECT_THAT(replayed_runs(daemon, replays), ElementsAre("d"));
}

}  // namespace
}  // namespace chartd::test
