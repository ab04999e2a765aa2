#include <gtest/gtest.h>

#include "server/playtest/summary.hpp"

namespace chartd::server {
namespace {

struct Leaning : testing::Test {
  void play(const std::string& player, double error_ms, double rate = 1, int hits = 5) {
    for (int note = 0; note < hits; ++note) {
      results.push_back({player, player, 0, note, "perfect", error_ms, rate});
    }
  }
  Json suggestion() const {
    PlaytestSummary summary(NoteIndex::from_bytes(NoteIndex(chart, 0.1).to_bytes()));
    for (const NoteResult& result : results) summary.add(result);
    return summary.to_json({})["suggested_offset"];
  }

  Chart chart{.lines = {{.notes = std::vector<Note>(5)}}};
  std::vector<NoteResult> results;
};

TEST_F(Leaning, EarlyHitsLowerTheOffsetAndSlowMotionCountsInSongTime) {
  play("a", -40, 0.5);
  play("b", -20);
  EXPECT_EQ(suggestion(), Json::parse(R"({"change_ms": -20, "offset_ms": 80})"));
}

TEST_F(Leaning, NothingIsSuggestedByOnePlayerOrByPlayersWhoDisagree) {
  play("a", 30);
  play("few hits", 30, 1, 4);
  EXPECT_TRUE(suggestion().is_null());
  play("b", 30);
  EXPECT_FALSE(suggestion().is_null());
  play("c", -10);
  EXPECT_TRUE(suggestion().is_null());
}

TEST_F(Leaning, DragsTellNothingOfTiming) {
  play("a", 30);
  play("b", 30);
  chart.lines[0].notes[0].type = NoteType::drag;
  EXPECT_TRUE(suggestion().is_null());
}

TEST_F(Leaning, ResultsForFakeOrUnknownNotesAreRefused) {
  chart.lines[0].notes[1].fake = true;
  const auto decode = [&](const std::string& entry) {
    const auto decoded =
        decode_results(R"({"run": "r", "notes": [{)" + entry + "}]}", NoteIndex(chart, 0));
    return decoded ? "ok" : to_api_error(decoded.error(), Language::english).code;
  };
  EXPECT_EQ(decode(R"("line": 0, "note": 2, "grade": "good")"), "ok");
  EXPECT_EQ(decode(R"("line": 0, "note": 1, "grade": "good")"), "note-not-found");
  EXPECT_EQ(decode(R"("line": 4294967296, "note": 0, "grade": "good")"), "note-not-found");
  EXPECT_EQ(decode(R"("line": 0, "note": 0, "grade": "superb")"), "bad-request");
  EXPECT_EQ(decode(R"("line": 0, "note": 0, "grade": "good", "error_ms": 1e9)"), "bad-request");
}

}  // namespace
}  // namespace chartd::server
