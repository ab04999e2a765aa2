#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/alignment/onsets.hpp"

namespace chartd {

/// The onsets at each millisecond, with silence before and after the song.
class OnsetGrid {
 public:
  /// The largest lag that is tried, in either direction.
  static constexpr int kReachMs = 2000;

  explicit OnsetGrid(const Onsets& onsets);

  double seconds() const;

  /// The strengths from kReachMs before `time` to as long after it. A time outside the song is
  /// moved to its nearer end.
  std::span<const float> around(double time) const;

 private:
  std::vector<float> strength_;
};

/// For each lag in ms, the sum over some notes of the onset strength that much after them.
class LagCurve {
 public:
  static constexpr int kReachMs = OnsetGrid::kReachMs;

  void add_note(const OnsetGrid& grid, double time);
  /// Adds the other's notes, with its lag `shift_ms` as this one's 0.
  void add(const LagCurve& other, int shift_ms);

  std::size_t notes() const { return notes_; }
  /// From the lag −kReachMs on.
  std::span<const float> sums() const { return sums_; }

  /// The mean strength. It is 0 beyond the reach.
  double height(int lag_ms) const;
  /// The height in standard deviations of what chance gives.
  double clarity(int lag_ms) const;

  /// The highest place within `radius_ms` of a lag.
  int highest_near(int lag_ms, int radius_ms) const;
  /// A peak's place to a fraction of a millisecond.
  double refined(int peak_ms) const;
  /// The peaks that have at least this share of the highest one's height, by lag.
  std::vector<int> peaks(double least_share) const;

 private:
  std::vector<float> sums_ = std::vector<float>(2 * kReachMs + 1);
  std::size_t notes_ = 0;
};

}  // namespace chartd
