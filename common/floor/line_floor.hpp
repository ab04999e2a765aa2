#pragma once

#include <cstdint>
#include <vector>

#include "common/chart/chart.hpp"
#include "common/floor/speed_model.hpp"
#include "common/floor/speed_ramp.hpp"

namespace chartd {

/// The exact floor of one layer's speed events. Lookups take logarithmic time.
class LayerFloor {
 public:
  LayerFloor(const Events& speed_events, SpeedModel model);

  /// The floor under one formula, which holds from `start` until the next stretch.
  struct Stretch {
    double start = 0;
    double floor = 0;  ///< at `start`
    double speed = 0;
    double acceleration = 0;
    std::int32_t ramp = -1;  ///< where the speed is not straight, the ramp that gives it
  };

  /// The first is at rest, and also holds before its start.
  const std::vector<Stretch>& stretches() const { return stretches_; }
  const Stretch& stretch_at(double time) const;
  const SpeedRamp* ramp_of(const Stretch& stretch) const;

  /// The floor gained between the stretch's start and `time`.
  double gained(const Stretch& stretch, double time) const;
  double speed(const Stretch& stretch, double time) const;

 private:
  void append(const Stretch& stretch);
  void anchor_at_zero();

  std::vector<Stretch> stretches_;
  std::vector<SpeedRamp> ramps_;
};

/// The exact floor of a line: the integral of its speed from time 0, summed over its layers.
/// It keeps no reference to the line.
class LineFloor {
 public:
  LineFloor(const Line& line, SpeedModel model);

  double at(double time) const;
  double speed_at(double time) const;

  /// The layers that have speed events.
  const std::vector<LayerFloor>& layers() const { return layers_; }

 private:
  std::vector<LayerFloor> layers_;
};

}  // namespace chartd
