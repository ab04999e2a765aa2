#include "common/chart/easing.hpp"

#include <gtest/gtest.h>

#include "common/chart/curve.hpp"

namespace chartd {
namespace {

TEST(Easing, MatchesPennersFormulas) {
  EXPECT_DOUBLE_EQ(Easing(5).value(0.5), 0.25);
  EXPECT_DOUBLE_EQ(Easing(12).value(0.75), 0.9375);
  EXPECT_DOUBLE_EQ(Easing(17).value(0), 1.0 / 1024);
  EXPECT_NEAR(Easing(21).value(0.5), -0.0876975, 1e-12);
  EXPECT_NEAR(Easing(24).value(0.1), 1.25, 1e-12);
  EXPECT_NEAR(Easing(26).value(0.5), 0.765625, 1e-12);
  EXPECT_DOUBLE_EQ(Easing(-298).value(0.3), 0.3);
}

TEST(Easing, SlopesAndAreasAgreeWithValues) {
  for (int type = 1; type <= Easing::kLast; ++type) {
    const Easing easing(type);
    for (const double x : {0.013, 0.21, 0.47, 0.66, 0.93}) {
      const double difference = (easing.value(x + 1e-6) - easing.value(x - 1e-6)) / 2e-6;
      EXPECT_NEAR(easing.slope_after(x), difference, 1e-6) << type << " at " << x;
    }
    constexpr int kSteps = 20'000;
    double area = 0;
    for (int i = 0; i < kSteps; ++i) {
      area += (easing.value(0.1 + 0.8 * (i + 0.5) / kSteps) - easing.value(0.1)) * 0.8 / kSteps;
    }
    EXPECT_NEAR(easing.growth(0.1, 0.8).area, area, 1e-7) << type;
    EXPECT_NEAR(easing.growth(0.1, 0.8).rise, easing.value(0.9) - easing.value(0.1), 1e-13) << type;
  }
}

TEST(Easing, SlopesAreOneSidedAtABounce) {
  EXPECT_NEAR(Easing(26).slope_before(1 / 2.75), 5.5, 1e-12);
  EXPECT_NEAR(Easing(26).slope_after(1 / 2.75), -2.75, 1e-12);
}

TEST(Curve, AClipIsStretchedOverTheWholeEvent) {
  EXPECT_DOUBLE_EQ(progress({.clip_left = 0.5, .easing = 5}, 0.5), (0.5625 - 0.25) / 0.75);
  EXPECT_DOUBLE_EQ(progress({.clip_left = 0.7, .clip_right = 0.2, .easing = 5}, 0.5), 0.25);
}

TEST(Curve, ABezierReplacesTheEasing) {
  const Curve css_ease{.bezier_points = {0.25, 0.1F, 0.25, 1}, .easing = 5, .is_bezier = true};
  EXPECT_NEAR(progress(css_ease, 0.5), 0.8024034, 1e-6);
}

}  // namespace
}  // namespace chartd
