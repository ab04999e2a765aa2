#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace chartd {

struct TempoChange {
  double beat = 0;
  double bpm = 120;
  std::size_t origin = 0;  ///< its index in the file's list
};

/// Converts between beats and chart seconds. Time 0 is the earliest change's beat, and its BPM
/// also holds before it.
class TempoMap {
 public:
  TempoMap() : TempoMap({TempoChange{}}) {}
  /// Takes at least one change, in any order, each with a BPM above 0.
  explicit TempoMap(std::vector<TempoChange> changes);

  double seconds_at(double beat) const;
  double beat_at(double seconds) const;

  /// Sorted by beat.
  const std::vector<TempoChange>& changes() const { return changes_; }

 private:
  std::vector<TempoChange> changes_;
  std::vector<double> seconds_;  ///< when each change happens
};

/// whole + numerator / denominator, with 0 ≤ numerator < denominator.
struct BeatFraction {
  long long whole = 0;
  long long numerator = 0;
  long long denominator = 1;
};

/// The simplest fraction within 1e-9 of `beat`, else the best one with no larger denominator.
BeatFraction beat_fraction(double beat, long long max_denominator = 100'000);

/// A beat as RPE shows it, such as "12:1/4".
std::string format_beat(double beat);

}  // namespace chartd
