#include "common/floor/floor_table.hpp"

#include <cmath>

#include "tests/support/property.hpp"

namespace chartd {
namespace {

using test::any_int;
using test::any_real;

Event ramp(double from, double to, double start, double end, Curve curve = {}) {
  return {from, to, 2 * from, 2 * to, start, end, curve};
}

Line line_of(Events speed) { return {.layers = {Layer{.speed = std::move(speed)}}}; }

Curve any_curve() {
  Curve curve{.easing = any_int(0, 30)};
  if (any_int(0, 2) == 0) return curve;
  curve.clip_left = any_int(0, 3) == 0 ? 0 : any_real(0, 1);
  curve.clip_right = curve.clip_left + std::pow(10, any_real(-4, 0));
  return curve;
}

/// Up to three layers with gaps, overlaps, and events of zero and negative length.
Line any_line() {
  Line line;
  for (int layers = any_int(1, 3); layers > 0; --layers) {
    Events& speed = line.layers.emplace_back().speed;
    double time = any_real(-2, 2);
    const double reach = std::pow(10, any_int(1, 3));
    for (int events = any_int(0, 5); events > 0; --events) {
      const double length = any_int(0, 7) == 0 ? any_int(-1, 0) : any_real(0.01, 4);
      speed.push_back(
          ramp(time, time + length, any_real(-reach, reach), any_real(-reach, reach), any_curve()));
      time += any_int(0, 1) == 0 ? std::max(0.0, length) : any_real(0, 4);
    }
  }
  return line;
}

SpeedModel any_model() { return kSpeedModels[any_int(0, 3)]; }

TEST(FloorTable, StaysWithinItsBoundOfTheExactFloor) {
  test::check_property(600, [] {
    const LineFloor floor(any_line(), any_model());
    const PiecewiseCubic table = tabulate(floor, 1'000'000).value();
    const auto expect_close_at = [&](double time) {
      const double exact = floor.at(time);
      RC_ASSERT(std::abs(table.at(time) - exact) <= kFloorMaxError + 1e-12 * std::abs(exact));
    };
    for (std::size_t i = 0; i + 1 < table.size(); ++i) {
      const double width = table.starts[i + 1] - table.starts[i];
      if (width <= 1e-9) continue;
      for (double share = 0.001; share < 1; share += 0.0587) {
        expect_close_at(table.starts[i] + share * width);
      }
    }
    expect_close_at(-1e4);
    expect_close_at(1e4);
  });
}

TEST(Floor, IsContinuousAndZeroAtTimeZero) {
  test::check_property(600, [] {
    const LineFloor floor(any_line(), any_model());
    RC_ASSERT(std::abs(floor.at(0)) <= 1e-9);
    const PiecewiseCubic table = tabulate(floor, 1'000'000).value();
    for (const double time : table.starts) {
      const double before = std::nextafter(time, -HUGE_VAL);
      const double slack = 1e-5 + 1e-9 * std::abs(floor.at(time));
      RC_ASSERT(std::abs(floor.at(time) - floor.at(before)) <= slack);
      RC_ASSERT(std::abs(table.at(time) - table.at(before)) <= slack);
    }
  });
}

TEST(Floor, Easings1And5AgreeForEventsOfAnyLength) {
  test::check_property(200, [] {
    const double length = std::pow(10, any_real(-3, 3));
    Event event = ramp(0, length, any_real(-50, 50), any_real(-50, 50));
    const LineFloor linear(line_of({event}), SpeedModel::derivative);
    event.curve.easing = 5;
    const LineFloor in_quad(line_of({event}), SpeedModel::derivative);
    const double time = any_real(0, 1.5) * length;
    RC_ASSERT(std::abs(linear.at(time) - in_quad.at(time)) <= 1e-12 * std::max(1.0, 50 * length));
  });
}

TEST(Floor, ANarrowClipKeepsItsPrecision) {
  // Out quad on [1 − w, 1] has the shape 2x − x² for every w, and that has the integral 2/3.
  for (const double width : {0.1, 1e-2, 1e-4}) {
    const Event event = ramp(0, 1, 0, 1, {.clip_left = 1 - width, .easing = 4});
    EXPECT_NEAR(LineFloor(line_of({event}), SpeedModel::eased).at(1), 2.0 / 3, 1e-11) << width;
  }
}

TEST(Floor, AnEventInTheFarPastCostsNoPrecision) {
  const LineFloor floor(line_of({ramp(-1e15, -1e14, 1e6, 1e6), ramp(-1, 1, 0.1, 0.1)}),
                        SpeedModel::linear);
  EXPECT_DOUBLE_EQ(floor.at(3), 0.3);
}

TEST(FloorTable, AStretchThatIsACubicTakesOnePiece) {
  const LineFloor cubic(line_of({ramp(0, 100, 0, 900, {.easing = 9})}), SpeedModel::derivative);
  EXPECT_EQ(tabulate(cubic, 10)->starts, (std::vector<double>{-1, 0, 100}));
  const LineFloor steady(line_of({ramp(0, 1, 10, 10), ramp(1, 2, 10, 10)}), SpeedModel::eased);
  EXPECT_EQ(tabulate(steady, 10)->starts, (std::vector<double>{-1, 0}));
}

TEST(FloorTable, GivesUpPastThePieceLimitOrWhenStopped) {
  const Line elastic = line_of({ramp(0, 9, 0, 900, {.easing = 24})});
  const Chart chart{.lines = {elastic, elastic}};
  const std::size_t pieces = build_floor_table(chart, {}, 100'000)->lines[0].floor.size();
  EXPECT_TRUE(build_floor_table(chart, {}, 2 * pieces));
  EXPECT_FALSE(build_floor_table(chart, {}, 2 * pieces - 1));
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_FALSE(build_floor_table(chart, {}, 100'000, stop.get_token()));
}

TEST(FloorTable, ReadsBackFromJsonBitForBit) {
  Line line = line_of({ramp(0.1, 2.3, 1, 7, {.easing = 2})});
  line.notes = {{.time = 2, .end_time = 3, .type = NoteType::hold}, {.time = 1, .end_time = 1}};
  line.integrate_speed_easings = true;
  const FloorTable table = build_floor_table({.lines = {line, {}}}, {}, 1000).value();
  const FloorTable read = parse_floor_table(floor_table_json(table)).value();
  ASSERT_EQ(read.lines.size(), 2);
  EXPECT_EQ(read.model, SpeedModel::derivative);
  EXPECT_EQ(read.lines[0].model, SpeedModel::eased);
  EXPECT_EQ(read.lines[0].floor.cubics, table.lines[0].floor.cubics);
  EXPECT_EQ(read.lines[0].notes.time, (std::vector<double>{2, 1}));
  EXPECT_EQ(read.lines[0].notes.end_floor[0], LineFloor(line, SpeedModel::eased).at(3));
  EXPECT_FALSE(parse_floor_table(R"({"format": 2, "model": "eased", "lines": []})"));
}

}  // namespace
}  // namespace chartd
