#pragma once

#include <cstdint>

namespace chartd {

/// The logic step at a song position: ⌊60 × position + 1e-9⌋, the same on every device.
std::int64_t logic_step(double position);

/// Turns scaled time into whole logic steps.
class FixedStepLoop {
 public:
  /// Throws std::invalid_argument unless both are above 0.
  explicit FixedStepLoop(double step_seconds = 1.0 / 60, int max_steps_per_frame = 5);

  /// Returns how many steps to run now. Time beyond max_steps_per_frame is dropped, so that a
  /// slow device does not fall ever further behind. A negative or NaN delta gives none.
  int advance(double scaled_dt);

  /// For a shared timeline: step() becomes the step of `position`, whatever came before. Returns
  /// how many steps to run, the last of which is step(); none if the position moved back.
  int advance_to(double position);

  std::int64_t step() const { return step_; }
  /// How far the time is into the next step, from 0 to 1, for drawing between steps.
  double blend() const;

 private:
  double steps_per_second_;
  int max_steps_per_frame_;
  std::int64_t step_ = 0;
  double pending_steps_ = 0;  ///< the time not yet run, as a fraction of a step
};

}  // namespace chartd
