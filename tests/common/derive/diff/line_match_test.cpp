#include "common/derive/diff/line_match.hpp"

#include <gmock/gmock.h>

#include "common/derive/diff/chart_diff.hpp"

namespace chartd {
namespace {

using Numbers = std::vector<int>;

/// It stands at `x`, and has a tap on each of the beats, at 120 BPM.
Line line_at(double x, const std::vector<double>& beats = {}) {
  const Events still{{.end_time = 0.5, .end_beat = 1}};
  Line line{.name = "Untitled",
            .layers = {{.move_x = {{.end_time = 0.5, .end_beat = 1, .start = x, .end = x}},
                        .move_y = still,
                        .rotate = still,
                        .speed = still}}};
  for (const double beat : beats) {
    line.notes.push_back({.time = beat / 2, .end_time = beat / 2, .beat = beat, .end_beat = beat});
  }
  return line;
}

Event turn_at(double beat) {
  return {.start_time = beat / 2,
          .end_time = beat / 2 + 0.5,
          .start_beat = beat,
          .end_beat = beat + 1,
          .end = 90};
}

/// −1 stands for none.
Numbers as_numbers(const std::vector<std::optional<std::uint32_t>>& places) {
  Numbers numbers;
  numbers.reserve(places.size());
  for (const auto place : places) numbers.push_back(place ? static_cast<int>(*place) : -1);
  return numbers;
}

struct Matching : testing::Test {
  LineMatch lines() const { return match_lines(outline_of(before), outline_of(after)); }
  Numbers later_lines() const { return as_numbers(lines().later); }
  Numbers later_notes() const {
    return as_numbers(match_notes(outline_of(before), outline_of(after), lines()));
  }
  ChartDiff diff() const { return diff_charts(before, after, {.lines = lines()}, 99); }

  Chart before;
  Chart after;
};

TEST_F(Matching, ALineInsertedAtTheFrontIsOneChangeThoughAFatherHasANewNumber) {
  before.lines = {line_at(1, {4, 5}), line_at(2, {6})};
  before.lines[1].father = 0;
  after = before;
  after.lines.insert(after.lines.begin(), line_at(3, {4, 5, 6}));
  after.lines[2].father = 1;
  const ChartDiff changes = diff();
  ASSERT_EQ(changes.changes.size(), 1);
  EXPECT_EQ(changes.added, 1);
  EXPECT_EQ(changes.changes[0].line, 0);
  EXPECT_EQ(changes.changes[0].after["notes"], 3);
  EXPECT_EQ(changes.changes[0].after["events"], 4);
  EXPECT_EQ(later_notes(), (Numbers{3, 4, 5}));
}

TEST_F(Matching, AFatherThatKeepsItsNumberButIsAnotherLineIsAChange) {
  before.lines = {line_at(1), line_at(2, {4, 5, 6})};
  before.lines[1].father = 0;
  after = before;
  after.lines.insert(after.lines.begin(), line_at(3));
  const ChartDiff changes = diff();
  ASSERT_EQ(changes.changed, 1);
  EXPECT_EQ(changes.changes[1].before, Json::parse(R"({"father": 1})"));
  EXPECT_EQ(changes.changes[1].after, Json::parse(R"({"father": 0})"));
}

TEST_F(Matching, ALineThatWasMovedAndEditedIsFoundAgain) {
  before.lines = {line_at(1, {4, 5, 6, 7}), line_at(2, {8, 9, 10, 11}), line_at(3)};
  after.lines = {line_at(3), line_at(20, {8, 9, 10, 12}), line_at(10, {4, 5, 6})};
  EXPECT_EQ(later_lines(), (Numbers{2, 1, 0}));
  EXPECT_EQ(later_notes(), (Numbers{4, 5, 6, -1, 0, 1, 2, -1}));
  const ChartDiff changes = diff();
  EXPECT_EQ(changes.changes.back().line, 2);
  EXPECT_EQ(changes.changes.back().from_line, 0);
  EXPECT_EQ(changes.changes.back().layer, 0);
}

TEST_F(Matching, AnotherFontIsAChangeButNotItsPlaceInTheListOfFonts) {
  before.lines = {{.text = {{.font = 0}, {.start_beat = 4, .font = 0}}}};
  before.fonts = {"a.ttf"};
  after.lines = {{.text = {{.font = 1}, {.start_beat = 4, .font = 0}}}};
  after.fonts = {"b.ttf", "a.ttf"};
  const ChartDiff changes = diff();
  ASSERT_EQ(changes.changes.size(), 1);
  EXPECT_EQ(changes.changes[0].after, Json::parse(R"({"font": "b.ttf"})"));
}

TEST_F(Matching, NotesThatWentToAnotherLineAreOthers) {
  before.lines = {line_at(1, {4, 5, 6, 7}), line_at(2)};
  after.lines = {line_at(1), line_at(2, {4, 5, 6, 7})};
  EXPECT_EQ(later_lines(), (Numbers{0, 1}));
  EXPECT_EQ(later_notes(), Numbers(4, -1));
}

TEST_F(Matching, ALineThatReplacesAnotherGetsNoNoteByChance) {
  before.lines = {line_at(1, {4, 5, 6})};
  after.lines = {line_at(2, {4, 8, 9})};
  EXPECT_EQ(later_notes(), Numbers(3, -1));
}

TEST_F(Matching, ALineThatHasGrownKeepsTheNotesThatComeAsBefore) {
  before.lines = {line_at(1, {4, 5})};
  after.lines = {line_at(1, {4, 5, 20, 21, 22, 23, 24, 25})};
  for (int beat = 20; beat < 200; ++beat) after.lines[0].layers[0].rotate.push_back(turn_at(beat));
  EXPECT_EQ(later_notes(), (Numbers{0, 1}));
}

TEST_F(Matching, AmongManyEqualLinesOnlyThoseThatWereTouchedDiffer) {
  before.lines.assign(20'000, line_at(0));
  after = before;
  after.lines[5] = after.lines[15'000] = line_at(0, {4});
  after.lines.insert(after.lines.begin(), line_at(7));
  const ChartDiff changes = diff();
  EXPECT_EQ(std::tuple(changes.added, changes.removed, changes.changed), std::tuple(3U, 0U, 0U));
}

TEST_F(Matching, AnEventChangesTheApproachOfOnlyTheNotesThatItMoves) {
  before.lines = {line_at(1, {4, 11, 20}), line_at(2, {11}), line_at(3, {11})};
  before.lines[1].father = 0;
  before.lines[0].layers[0].rotate.push_back(turn_at(10));
  after = before;
  after.offset_seconds = 0.25;
  after.lines[0].layers[0].rotate.back().curve.easing = 5;
  const ChartOutline old = outline_of(before);
  const ChartOutline now = outline_of(after);
  std::vector<bool> differs;
  differs.reserve(old.notes.size());
  for (std::size_t i = 0; i < old.notes.size(); ++i) {
    differs.push_back(old.notes[i].approach != now.notes[i].approach);
  }
  EXPECT_THAT(differs, testing::ElementsAre(false, true, false, true, false));
  EXPECT_EQ(later_notes(), (Numbers{0, 1, 2, 3, 4}));
}

}  // namespace
}  // namespace chartd
