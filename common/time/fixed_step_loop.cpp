#include "common/time/fixed_step_loop.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace chartd {
namespace {

/// The margin makes n/60 count as step n, however it was rounded.
std::int64_t whole_steps(double steps) {
  return static_cast<std::int64_t>(std::floor(std::clamp(steps, -1e18, 1e18) + 1e-9));
}

}  // namespace

std::int64_t logic_step(double position) { return whole_steps(60 * position); }

FixedStepLoop::FixedStepLoop(double step_seconds, int max_steps_per_frame)
    : steps_per_second_(1 / step_seconds), max_steps_per_frame_(max_steps_per_frame) {
  if (!(step_seconds > 0) || max_steps_per_frame < 1) {
    throw std::invalid_argument("a fixed step needs a length and a most steps above 0");
  }
}

int FixedStepLoop::advance(double scaled_dt) {
  if (!std::isfinite(scaled_dt) || scaled_dt < 0) return 0;
  share_ = std::min(share_ + scaled_dt * steps_per_second_, 1e15);
  const std::int64_t due = whole_steps(share_);
  share_ -= static_cast<double>(due);
  const auto count = static_cast<int>(std::min<std::int64_t>(due, max_steps_per_frame_));
  step_ += count;
  return count;
}

int FixedStepLoop::advance_to(double position) {
  if (!std::isfinite(position)) return 0;
  const std::int64_t target = whole_steps(position * steps_per_second_);
  const auto count = std::clamp<std::int64_t>(target - step_, 0, max_steps_per_frame_);
  step_ = target;
  share_ = position * steps_per_second_ - static_cast<double>(target);
  return static_cast<int>(count);
}

double FixedStepLoop::blend() const { return std::clamp(share_, 0.0, 1.0); }

}  // namespace chartd
