#pragma once

#include <optional>

namespace chartd {

/// The seconds that one frame took.
struct FrameDelta {
  double unscaled = 0;  ///< for menus, countdowns and spinners, which move during a pause
  double scaled = 0;    ///< for game logic
};

/// Turns real time into game time on one device.
class TimeService {
 public:
  /// 0.25 is slow motion and 0 freezes. A negative, infinite or NaN scale is refused.
  bool set_time_scale(double scale);
  double time_scale() const { return time_scale_; }

  /// A switch of its own, so that the scale survives a pause.
  void set_paused(bool paused) { paused_ = paused; }
  bool paused() const { return paused_; }

  /// Advances both clocks. A negative, infinite or NaN `real_dt` is refused and changes nothing.
  std::optional<FrameDelta> update(double real_dt);

  /// As update(), but scaled time becomes `position`, so that no rounding error adds up.
  /// The scaled delta is negative when the position has moved back.
  std::optional<FrameDelta> follow(double real_dt, double position);

  double unscaled_elapsed() const { return unscaled_elapsed_; }
  double scaled_elapsed() const { return scaled_elapsed_; }

 private:
  double time_scale_ = 1;
  double unscaled_elapsed_ = 0;
  double scaled_elapsed_ = 0;
  bool paused_ = false;
};

}  // namespace chartd
