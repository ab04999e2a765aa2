#include "common/alignment/lag_curve.hpp"

#include <algorithm>
#include <cmath>

namespace chartd {
namespace {

constexpr double kGridStepSeconds = 1e-3;
constexpr std::size_t kLagCount = 2 * OnsetGrid::kReachMs + 1;

}  // namespace

OnsetGrid::OnsetGrid(const Onsets& onsets) {
  constexpr double kFramesPerStep = kGridStepSeconds / Onsets::kStepSeconds;
  const std::vector<float>& frames = onsets.strength;
  const auto steps = static_cast<std::size_t>(static_cast<double>(frames.size()) / kFramesPerStep);
  strength_.resize(steps + kLagCount);
  for (std::size_t step = 0; step < steps; ++step) {
    const double place = static_cast<double>(step) * kFramesPerStep;
    const auto frame = static_cast<std::size_t>(place);
    if (frame + 1 >= frames.size()) break;
    const auto share = static_cast<float>(place - static_cast<double>(frame));
    strength_[kReachMs + step] = frames[frame] + share * (frames[frame + 1] - frames[frame]);
  }
}

double OnsetGrid::seconds() const {
  return static_cast<double>(strength_.size() - kLagCount) * kGridStepSeconds;
}

std::span<const float> OnsetGrid::around(double time) const {
  const auto step = std::llround(std::clamp(time, 0.0, seconds()) / kGridStepSeconds);
  return std::span(strength_).subspan(static_cast<std::size_t>(step), kLagCount);
}

void LagCurve::add_note(const OnsetGrid& grid, double time) {
  const float* strengths = grid.around(time).data();
  float* sums = sums_.data();
  for (std::size_t i = 0; i < kLagCount; ++i) sums[i] += strengths[i];
  ++notes_;
}

void LagCurve::add(const LagCurve& other, int shift_ms) {
  constexpr int kCount = kLagCount;
  for (int i = std::max(0, -shift_ms); i < std::min(kCount, kCount - shift_ms); ++i) {
    sums_[i] += other.sums_[i + shift_ms];
  }
  notes_ += other.notes_;
}

double LagCurve::height(int lag_ms) const {
  if (std::abs(lag_ms) > kReachMs || notes_ == 0) return 0;
  return sums_[lag_ms + kReachMs] / static_cast<double>(notes_);
}

double LagCurve::clarity(int lag_ms) const {
  return height(lag_ms) * std::sqrt(static_cast<double>(notes_));
}

int LagCurve::highest_near(int lag_ms, int radius_ms) const {
  int best = lag_ms;
  for (int lag = lag_ms - radius_ms; lag <= lag_ms + radius_ms; ++lag) {
    if (height(lag) > height(best)) best = lag;
  }
  return best;
}

double LagCurve::refined(int peak_ms) const {
  // The top of a parabola through three places.
  constexpr int kSideMs = 2;
  const double before = height(peak_ms - kSideMs);
  const double after = height(peak_ms + kSideMs);
  const double bend = 2 * height(peak_ms) - before - after;
  if (bend <= 0) return peak_ms;
  return peak_ms + std::clamp(kSideMs * (after - before) / (2 * bend), -1.0, 1.0);
}

std::vector<int> LagCurve::peaks(double least_share) const {
  constexpr int kPeakRadiusMs = 8;
  const double least = least_share * height(highest_near(0, kReachMs));
  std::vector<int> found;
  if (least <= 0) return found;
  for (int lag = -kReachMs; lag <= kReachMs; ++lag) {
    if (height(lag) < least || highest_near(lag, kPeakRadiusMs) != lag) continue;
    found.push_back(lag);
    lag += kPeakRadiusMs;
  }
  return found;
}

}  // namespace chartd
