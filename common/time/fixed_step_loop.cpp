#include "common/time/fixed_step_loop.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace chartd {
namespace {

constexpr double kLogicStepsPerSecond = 60;
/// Makes n/60 count as step n, however it was rounded.
constexpr double kRoundingMargin = 1e-9;
/// Fits in a std::int64_t.
constexpr double kLargestStep = 1e18;
/// A double still counts exactly up to here.
constexpr double kMostPendingSteps = 1e15;

std::int64_t completed_steps(double steps) {
  const double bounded = std::clamp(steps, -kLargestStep, kLargestStep);
  return static_cast<std::int64_t>(std::floor(bounded + kRoundingMargin));
}

}  // namespace

std::int64_t logic_step(double position) {
  return completed_steps(kLogicStepsPerSecond * position);
}

FixedStepLoop::FixedStepLoop(double step_seconds, int max_steps_per_frame)
    : steps_per_second_(1 / step_seconds), max_steps_per_frame_(max_steps_per_frame) {
  if (!(step_seconds > 0) || max_steps_per_frame < 1) {
    throw std::invalid_argument("step_seconds and max_steps_per_frame must be above 0");
  }
}

int FixedStepLoop::advance(double scaled_dt) {
  if (!std::isfinite(scaled_dt) || scaled_dt < 0) return 0;
  pending_steps_ = std::min(pending_steps_ + scaled_dt * steps_per_second_, kMostPendingSteps);
  const std::int64_t due = completed_steps(pending_steps_);
  pending_steps_ -= static_cast<double>(due);
  const auto count = static_cast<int>(std::min<std::int64_t>(due, max_steps_per_frame_));
  step_ += count;
  return count;
}

int FixedStepLoop::advance_to(double position) {
  if (!std::isfinite(position)) return 0;
  const std::int64_t target = completed_steps(position * steps_per_second_);
  const auto count = std::clamp<std::int64_t>(target - step_, 0, max_steps_per_frame_);
  step_ = target;
  pending_steps_ = position * steps_per_second_ - static_cast<double>(target);
  return static_cast<int>(count);
}

double FixedStepLoop::blend() const { return std::clamp(pending_steps_, 0.0, 1.0); }

}  // namespace chartd
