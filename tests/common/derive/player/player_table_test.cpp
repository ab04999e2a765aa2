// What the table means is tested where it is read: tests/browser/positions.spec.ts.

#include "common/derive/player/player_table.hpp"

#include <gmock/gmock.h>

#include <limits>

#include "common/derive/player/column.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/table_sizes.hpp"

namespace chartd {
namespace {

using namespace std::string_literals;

constexpr std::size_t kPlenty = 1'000'000;

std::string table_of(const Chart& chart, SpeedModelChoice model = {}) {
  return build_player_table(chart, {}, model, kPlenty).value();
}

Chart chart_with_layer(const Layer& layer) {
  return {.lines = {{.layers = {layer}, .notes = {{.time = 1, .end_time = 1}}}}};
}

Event eased(double at, int easing) {
  return {
      .start_time = at, .end_time = at + 1, .start = 0, .end = 300, .curve = {.easing = easing}};
}

TEST(Column, WritesTheShortestDecimalThatIsNearEnough) {
  Column column;
  EXPECT_EQ(column.number(-1.2500001, 1e-3), -1.25);
  // Two decimals, under the 249 that −125 folds to.
  EXPECT_EQ(column.bytes(), "\x92\x1f"s);
}

TEST(Column, KeepsTheSignOfATinyNumberAndAllOfAHugeOne) {
  Column column;
  EXPECT_LT(column.number(-0.001, 0.2), 0);
  EXPECT_EQ(column.number(1e300), 1e300);
  EXPECT_EQ(column.number(1.0 / 3), 1.0 / 3);
}

TEST(TimeSteps, ARepeatedStepTakesOneByteAndNeverDrifts) {
  TimeSteps steps;
  Column column;
  double clock = 0;
  for (int beat = 1; beat <= 10'000; ++beat) {
    clock = steps.write(column, clock, beat * 60.0 / 173);
    ASSERT_NEAR(clock, beat * 60.0 / 173, TimeSteps::kTolerance);
  }
  EXPECT_EQ(column.bytes().size(), 10'000);
  // The step is spelt anew each time that the rounding of the sum nears the tolerance.
  EXPECT_LT(steps.literals().bytes().size(), 300);
}

TEST(TimeSteps, AStepFromTheFarPastStillLandsExactly) {
  TimeSteps steps;
  Column column;
  EXPECT_EQ(steps.write(column, steps.write(column, 0, -1e17), 0.125), 0.125);
}

TEST(PlayerTable, AnEasingIsFittedOnceForAllItsEvents) {
  Layer layer{.move_x = {eased(0, 24)}};
  const std::size_t one = table_of(chart_with_layer(layer)).size();
  for (int i = 1; i <= 100; ++i) layer.move_x.push_back(eased(i, 24));
  EXPECT_LE(table_of(chart_with_layer(layer)).size(), one + 100 * 6);
}

TEST(PlayerTable, EventsThatChangeNothingTakeNoRoom) {
  Layer layer{.alpha = {{.end_time = 1, .start = 255, .end = 255}}};
  const std::string plain = table_of(chart_with_layer(layer));
  layer.alpha.push_back({.start_time = 2, .end_time = 2, .start = 0, .end = 9});
  layer.alpha.push_back({.start_time = 2, .end_time = 5, .start = 255, .end = 255});
  EXPECT_EQ(table_of(chart_with_layer(layer)), plain);
}

TEST(PlayerTable, FollowsTheSpeedModel) {
  const Chart chart = chart_with_layer({.speed = {eased(0, 9)}});
  EXPECT_EQ(table_of(chart), table_of(chart, SpeedModel::derivative));
  EXPECT_NE(table_of(chart), table_of(chart, SpeedModel::linear));
}

TEST(PlayerTable, GivesUpPastItsPiecesOrWhenStopped) {
  EXPECT_FALSE(build_player_table(chart_with_layer({.speed = {eased(0, 24)}}), {}, {}, 5));
  EXPECT_FALSE(build_player_table(chart_with_layer({.rotate = {eased(0, 24)}}), {}, {}, 5));
  const std::stop_source stopping;
  stopping.request_stop();
  EXPECT_FALSE(build_player_table(chart_with_layer({}), {}, {}, kPlenty, stopping.get_token()));
}

Staging staging_with_variable(const Event& event) {
  const Variable power{.name = "power", .components = {{.events = {event}}}};
  return {.extra = {.shaders = {{.name = "glow.fs", .source = "void main() {}"}},
                    .effects = {{.end_time = 1, .variables = {power}}}}};
}

TEST(PlayerTable, TheEasingsOfEffectsAreHeldToTheLimitOnPieces) {
  EXPECT_TRUE(build_player_table({}, staging_with_variable(eased(0, 1)), {}, 5));
  EXPECT_FALSE(build_player_table({}, staging_with_variable(eased(0, 24)), {}, 5));
}

TEST(PlayerTable, TakesTheLargestNumbers) {
  constexpr double kHuge = std::numeric_limits<double>::max();
  const Events wild{{-kHuge, kHuge, 0, 0, -kHuge, kHuge, {.easing = 18}}, {kHuge, -kHuge}};
  EXPECT_LT(table_of(chart_with_layer({.move_x = wild, .alpha = wild})).size(), 20'000);
}

TEST(PlayerTable, IsSmallerThanTheCorpusChartsWhenBothAreGzipped) {
  const auto corpus = test::corpus_path();
  if (!corpus) GTEST_SKIP() << "no corpus";
  const std::vector<double> ratios = test::table_size_ratios(*corpus);
  EXPECT_LE(ratios.at(ratios.size() / 2), 0.7);
}

}  // namespace
}  // namespace chartd
