#include "common/scene/pose_finder.hpp"

#include "tests/support/property.hpp"

namespace chartd::test {
namespace {

TEST(PoseFinder, AgreesWithThePlainWalkUnderALongChain) {
  check_property(40, [] {
    Chart chart;
    for (std::uint32_t i = 0; i < 40; ++i) {
      const double from = any_int(0, 20);
      const Event move{from, from + any_int(-1, 1), 0, 0, any_real(-9, 9), any_real(-9, 9)};
      Line line{.layers = {any_int(0, 1) == 0 ? Layer{.move_x = {move}} : Layer{.rotate = {move}}},
                .rotate_with_father = any_int(0, 1) == 0};
      if (i > 0) line.father = i - 1;
      chart.lines.push_back(line);
    }
    PoseFinder finder(chart);
    for (int query = 0; query < 100; ++query) {
      const int line = any_int(15, 39);
      const double time = any_int(-2, 44) / 2.0;
      const Pose found = finder.at(line, time).value();
      const Pose walked = canvas_pose(chart, line, time);
      RC_ASSERT(found.position.x == walked.position.x && found.angle == walked.angle);
    }
  });
}

}  // namespace
}  // namespace chartd::test
