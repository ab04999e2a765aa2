// Prints where the C++ evaluator puts a package's lines and notes at 100 times, as JSON, for
// positions.spec.ts to hold the player to.

#include <nlohmann/json.hpp>

#include <cmath>
#include <iostream>

#include "common/chart/event_value.hpp"
#include "common/check/inspection.hpp"
#include "common/scene/note_placement.hpp"

namespace chartd {
namespace {

using nlohmann::json;

constexpr int kTimes = 100;
/// Notes further than this from the middle are far off any screen.
constexpr double kNearPx = 2000;

json snapshot(const Chart& chart, const std::vector<LineFloor>& floors, double time) {
  json lines = json::array();
  json notes = json::array();
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    const Line& line = chart.lines[i];
    const Pose pose = canvas_pose(chart, i, time);
    const LineMoment now = line_moment(chart, line, time, floors[i].at(time));
    lines.push_back({{"x", pose.position.x},
                     {"y", pose.position.y},
                     {"angle", pose.angle},
                     {"alpha", now.alpha},
                     {"scaleX", value_at(line.scale_x, time, 1)},
                     {"scaleY", value_at(line.scale_y, time, 1)}});
    for (std::size_t n = 0; n < line.notes.size(); ++n) {
      const Note& note = line.notes[n];
      const NotePlacement placed =
          place_note(line, now, note, floors[i].at(note.time), floors[i].at(note.end_time));
      const Point head = pose.to_canvas(placed.head);
      if (time > note.end_time || std::hypot(head.x, head.y) > kNearPx) continue;
      notes.push_back({{"line", i},
                       {"index", n},
                       {"x", head.x},
                       {"y", head.y},
                       {"length", placed.tail.y - placed.head.y},
                       {"width", placed.width},
                       {"alpha", placed.alpha},
                       {"shown", placed.shown}});
    }
  }
  return {{"time", time}, {"lines", lines}, {"notes", notes}};
}

json snapshots(const Chart& chart, SpeedModelChoice model) {
  std::vector<LineFloor> floors;
  double last = 1;
  for (const Line& line : chart.lines) {
    floors.emplace_back(line, resolve_model(model, chart, line));
    for (const Note& note : line.notes) last = std::max(last, note.end_time);
  }
  json all = json::array();
  // An irrational share keeps the times off the beats, where a value may jump.
  for (int i = 0; i < kTimes; ++i) {
    all.push_back(snapshot(chart, floors, last * (i + std::sqrt(0.5)) / kTimes));
  }
  return all;
}

}  // namespace
}  // namespace chartd

int main(int argc, char** argv) {
  const auto model = argc == 3 ? chartd::parse_speed_model(argv[2]) : std::nullopt;
  const auto chart = model ? chartd::load({.path = argv[1]}).chart : std::nullopt;
  if (!chart) {
    std::cerr << "usage: scene_probe READABLE_PACKAGE SPEED_MODEL\n";
    return 2;
  }
  std::cout << chartd::snapshots(*chart, *model) << '\n';
}
