#include "common/derive/diff/chart_diff.hpp"

#include <gtest/gtest.h>

namespace chartd {
namespace {

Chart chart_with(std::vector<Note> notes, Events speed = {}) {
  return {
      .lines = {{.layers = {{.speed = std::move(speed), .origin = 2}}, .notes = std::move(notes)}}};
}

TEST(ChartDiff, TheOrderInTheFileIsNoChange) {
  const Note left{.beat = 1, .x = -5}, right{.beat = 1, .x = 5, .origin = 1};
  EXPECT_TRUE(diff_charts(chart_with({left, right}), chart_with({right, left}), 9).changes.empty());
}

TEST(ChartDiff, OnOneBeatItIsAChangeAndOtherwiseARemovalAndAnAddition) {
  const ChartDiff diff = diff_charts(
      chart_with({{.beat = 1}, {.beat = 2}, {.beat = 2}}, {{.start_beat = 4, .end = 1}}),
      chart_with({{.beat = 2}, {.beat = 3}, {.beat = 1, .fake = true}},
                 {{.start_beat = 4, .end = 7}}),
      9);
  EXPECT_EQ(std::tuple(diff.added, diff.removed, diff.changed), std::tuple(1U, 1U, 2U));
  ASSERT_EQ(diff.changes.size(), 4);
  EXPECT_EQ(diff.changes[0].after, Json::parse(R"({"isFake": true})"));
  EXPECT_TRUE(diff.changes[1].after.is_null());
  EXPECT_EQ(diff.changes[2].seconds, 1.5);
  EXPECT_EQ(diff.changes[3].kind, "speedEvents");
  EXPECT_EQ(diff.changes[3].layer, 2);
  EXPECT_EQ(diff.changes[3].before, Json::parse(R"({"end": 1})"));
}

TEST(ChartDiff, CountsWhatItDoesNotList) {
  Chart after = chart_with(std::vector<Note>(50));
  after.offset_seconds = 0.03;
  after.tempo = TempoMap({{0, 90}});
  const ChartDiff diff = diff_charts({}, after, 3);
  EXPECT_EQ(diff.added, 51);
  EXPECT_EQ(diff.changed, 2);
  ASSERT_EQ(diff.changes.size(), 3);
  EXPECT_EQ(diff.changes[2].kind, "line");
}

TEST(ChartDiff, ShowsValuesAsTheFileHasThem) {
  Chart after = chart_with({});
  after.offset_seconds = 1.001;
  after.lines[0].attached_ui = AttachedUi::combo_number;
  const ChartDiff diff = diff_charts(chart_with({}), after, 9);
  ASSERT_EQ(diff.changes.size(), 2);
  EXPECT_EQ(diff.changes[0].after, Json::parse(R"({"offset": 1001})"));
  EXPECT_EQ(diff.changes[1].after, Json::parse(R"({"attachUI": "combonumber"})"));
}

}  // namespace
}  // namespace chartd
