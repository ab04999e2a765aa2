#include <gtest/gtest.h>

#include "common/scene/note_placement.hpp"

namespace chartd {
namespace {

Events steady(double value) { return {{.end_time = 1, .start = value, .end = value}}; }

TEST(Pose, AChildIsTurnedByItsFatherButKeepsItsAngleUnlessAsked) {
  Chart chart;
  chart.lines.push_back({.layers = {{.move_y = steady(10), .rotate = steady(90)}}});
  chart.lines.push_back({.layers = {{.move_x = steady(60)}, {.move_x = steady(40)}}, .father = 0});
  const Pose pose = canvas_pose(chart, 1, 5);
  EXPECT_NEAR(pose.position.x, 0, 1e-9);
  EXPECT_NEAR(pose.position.y, -90, 1e-9);
  EXPECT_EQ(pose.angle, 0);
  chart.lines[1].rotate_with_father = true;
  EXPECT_EQ(canvas_pose(chart, 1, 5).angle, 90);
}

TEST(NotePlacement, FollowsTheFloorItsSpeedAndItsSide) {
  const Note note{.time = 2, .end_time = 2, .x = 50, .y_offset = 5, .speed = 2, .above = false};
  const NotePlacement placed = place_note({}, {.time = 1, .floor = 9}, note, 10, 10);
  EXPECT_EQ(placed.head.x, 50);
  EXPECT_EQ(placed.head.y, -250);
  EXPECT_TRUE(placed.shown);
}

TEST(NotePlacement, AStartedHoldKeepsItsHeadOnTheLine) {
  const Note hold{.time = 1, .end_time = 3, .type = NoteType::hold};
  const NotePlacement placed = place_note({}, {.time = 2, .floor = 2}, hold, 1, 3);
  EXPECT_EQ(placed.head.y, 0);
  EXPECT_EQ(placed.tail.y, 120);
}

TEST(NotePlacement, SizeControlLeavesAHoldAlone) {
  const Line line{.size_control = {{.distance = 0, .value = 2}}};
  const Note tap{.time = 1, .end_time = 1};
  const Note hold{.time = 1, .end_time = 3, .type = NoteType::hold};
  EXPECT_EQ(place_note(line, {}, tap, 1, 1).width, 2 * kNoteWidthPx);
  EXPECT_EQ(place_note(line, {}, hold, 1, 3).width, kNoteWidthPx);
}

TEST(NotePlacement, CoverAlphaAndVisibleTimeHideANote) {
  const Note note{.time = 2, .end_time = 2, .beat = 4, .visible_seconds = 1.5};
  EXPECT_FALSE(place_note({}, {.time = 1, .floor = 11}, note, 10, 10).shown);
  EXPECT_TRUE(place_note({.is_cover = false}, {.time = 1, .floor = 11}, note, 10, 10).shown);
  EXPECT_FALSE(place_note({}, {.time = 1, .alpha = -1}, note, 10, 10).shown);
  EXPECT_FALSE(place_note({}, {.time = 0.4}, note, 10, 10).shown);
  const Line pec{.pec_alpha_codes = true};
  EXPECT_TRUE(place_note(pec, {.time = 1, .beat = 2, .alpha = -120}, note, 10, 10).shown);
  EXPECT_FALSE(place_note(pec, {.time = 1, .beat = 2, .alpha = -110}, note, 10, 10).shown);
  for (const double alpha : {-2, -99}) {
    EXPECT_TRUE(place_note(pec, {.time = 1, .beat = 2, .alpha = alpha}, note, 10, 10).shown);
    EXPECT_FALSE(place_note({}, {.time = 1, .beat = 2, .alpha = alpha}, note, 10, 10).shown);
  }
  EXPECT_FALSE(place_note(pec, {.time = 1, .beat = 2, .alpha = -1}, note, 10, 10).shown);
}

}  // namespace
}  // namespace chartd
