#include "common/floor/line_floor.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace chartd {
namespace {

constexpr double kForever = std::numeric_limits<double>::infinity();

/// Kahan's sum, so that 100,000 events do not pile up their rounding errors.
class RunningSum {
 public:
  explicit RunningSum(double start) : sum_(start) {}
  double add(double term) {
    const double corrected = term - lost_;
    const double next = sum_ + corrected;
    lost_ = (next - sum_) - corrected;
    sum_ = next;
    return sum_;
  }

 private:
  double sum_;
  double lost_ = 0;
};

}  // namespace

LayerFloor::LayerFloor(const Events& speed_events, SpeedModel model) {
  const double first = speed_events.empty() ? 0 : std::min(0.0, speed_events.front().start_time);
  stretches_.push_back({.start = std::nextafter(first, -kForever)});
  for (std::size_t i = 0; i < speed_events.size(); ++i) {
    const Event& event = speed_events[i];
    const double next_start =
        i + 1 < speed_events.size() ? speed_events[i + 1].start_time : kForever;
    if (next_start <= event.start_time) continue;
    if (event.end_time > event.start_time) {
      const SpeedRamp ramp(event, model);
      if (ramp.is_straight()) {
        append({.start = event.start_time,
                .speed = ramp.speed(0),
                .acceleration = ramp.acceleration()});
      } else {
        append({.start = event.start_time, .ramp = static_cast<std::int32_t>(ramps_.size())});
        ramps_.push_back(ramp);
      }
    }
    if (event.end_time < next_start)
      append({.start = std::max(event.start_time, event.end_time), .speed = event.end});
  }
  anchor_at_zero();
}

void LayerFloor::append(const Stretch& stretch) {
  const auto is_steady = [](const Stretch& s) { return s.ramp < 0 && s.acceleration == 0; };
  const Stretch& last = stretches_.back();
  if (is_steady(last) && is_steady(stretch) && last.speed == stretch.speed) return;
  stretches_.push_back(stretch);
}

// Sums outwards from time 0, so that an event in the far past costs no precision in the song.
void LayerFloor::anchor_at_zero() {
  const auto origin = static_cast<std::size_t>(&stretch_at(0) - stretches_.data());
  // Subtracting from 0 never gives the -0 that a minus sign would.
  stretches_[origin].floor = 0 - gained(stretches_[origin], 0);
  RunningSum later(stretches_[origin].floor);
  for (std::size_t i = origin + 1; i < stretches_.size(); ++i) {
    stretches_[i].floor = later.add(gained(stretches_[i - 1], stretches_[i].start));
  }
  RunningSum earlier(stretches_[origin].floor);
  for (std::size_t i = origin; i-- > 0;) {
    stretches_[i].floor = earlier.add(-gained(stretches_[i], stretches_[i + 1].start));
  }
}

const LayerFloor::Stretch& LayerFloor::stretch_at(double time) const {
  const auto next =
      std::ranges::upper_bound(stretches_.begin() + 1, stretches_.end(), time, {}, &Stretch::start);
  return *(next - 1);
}

const SpeedRamp* LayerFloor::ramp_of(const Stretch& stretch) const {
  return stretch.ramp < 0 ? nullptr : &ramps_[stretch.ramp];
}

double LayerFloor::gained(const Stretch& stretch, double time) const {
  const double elapsed = time - stretch.start;
  if (const SpeedRamp* ramp = ramp_of(stretch)) return ramp->distance(elapsed);
  return elapsed * (stretch.speed + stretch.acceleration * elapsed / 2);
}

double LayerFloor::speed(const Stretch& stretch, double time) const {
  const double elapsed = time - stretch.start;
  if (const SpeedRamp* ramp = ramp_of(stretch)) return ramp->speed(elapsed);
  return stretch.speed + stretch.acceleration * elapsed;
}

LineFloor::LineFloor(const Line& line, SpeedModel model) {
  for (const Layer& layer : line.layers) {
    if (!layer.speed.empty()) layers_.emplace_back(layer.speed, model);
  }
}

double LineFloor::at(double time) const {
  double floor = 0;
  for (const LayerFloor& layer : layers_) {
    const LayerFloor::Stretch& stretch = layer.stretch_at(time);
    floor += stretch.floor + layer.gained(stretch, time);
  }
  return floor;
}

double LineFloor::speed_at(double time) const {
  double speed = 0;
  for (const LayerFloor& layer : layers_) speed += layer.speed(layer.stretch_at(time), time);
  return speed;
}

}  // namespace chartd
