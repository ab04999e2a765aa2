#pragma once

#include <span>
#include <vector>

#include "common/alignment/lag_curve.hpp"

// Two ways to follow a lag that moves along the song.

namespace chartd {

/// Notes that lie close together in time.
struct NoteSection {
  std::span<const double> times;
  double centre = 0;  ///< the mean of the times
  LagCurve curve;
};

/// Cuts sorted times into `count` stretches of one length, and leaves out the empty ones. Each note
/// is first delayed by `slope` times its distance from the first.
std::vector<NoteSection> cut_into_sections(const OnsetGrid& grid, std::span<const double> times,
                                           int count, double slope);

/// The steady growth of the lag, in seconds a second, under which the notes fit best.
double best_slope(const OnsetGrid& grid, std::span<const double> times);

/// For each section a lag in ms, chosen so that they fit well and change little.
std::vector<int> best_path(std::span<const NoteSection> sections);

}  // namespace chartd
