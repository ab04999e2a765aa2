#include "common/time/time_service.hpp"

#include <cmath>

namespace chartd {
namespace {

bool is_non_negative(double value) { return std::isfinite(value) && value >= 0; }

}  // namespace

bool TimeService::set_time_scale(double scale) {
  if (!is_non_negative(scale)) return false;
  time_scale_ = scale;
  return true;
}

std::optional<FrameDelta> TimeService::update(double real_dt) {
  if (!is_non_negative(real_dt)) return std::nullopt;
  const FrameDelta delta{.unscaled = real_dt, .scaled = paused_ ? 0 : real_dt * time_scale_};
  unscaled_elapsed_ += delta.unscaled;
  scaled_elapsed_ += delta.scaled;
  return delta;
}

std::optional<FrameDelta> TimeService::follow(double real_dt, double position) {
  if (!is_non_negative(real_dt) || !std::isfinite(position)) return std::nullopt;
  const FrameDelta delta{.unscaled = real_dt, .scaled = position - scaled_elapsed_};
  unscaled_elapsed_ += real_dt;
  scaled_elapsed_ = position;
  return delta;
}

}  // namespace chartd
