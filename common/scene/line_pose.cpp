#include "common/scene/line_pose.hpp"

#include <cmath>
#include <ranges>
#include <vector>

#include "common/chart/event_value.hpp"

namespace chartd {

Point Pose::to_canvas(Point local) const {
  const double radians = to_radians(angle);
  const double cosine = std::cos(radians);
  const double sine = std::sin(radians);
  return {.x = position.x + local.x * cosine + local.y * sine,
          .y = position.y - local.x * sine + local.y * cosine};
}

Pose own_pose(const Line& line, double time) {
  return {.position = {.x = summed_value_at(line, &Layer::move_x, time),
                       .y = summed_value_at(line, &Layer::move_y, time)},
          .angle = summed_value_at(line, &Layer::rotate, time)};
}

Pose child_pose(const Pose& father, const Line& child, const Pose& own) {
  return {.position = father.to_canvas(own.position),
          .angle = own.angle + (child.rotate_with_father ? father.angle : 0)};
}

Pose canvas_pose(const Chart& chart, std::size_t line, double time) {
  std::vector<const Line*> descendants;
  const Line* root = &chart.lines[line];
  for (; root->father; root = &chart.lines[*root->father]) descendants.push_back(root);
  Pose pose = own_pose(*root, time);
  for (const Line* child : std::views::reverse(descendants)) {
    pose = child_pose(pose, *child, own_pose(*child, time));
  }
  return pose;
}

}  // namespace chartd
