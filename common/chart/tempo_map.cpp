#include "common/chart/tempo_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/chart/timing.hpp"

namespace chartd {

TempoMap::TempoMap(std::vector<TempoChange> changes) : changes_(std::move(changes)) {
  std::ranges::stable_sort(changes_, {}, &TempoChange::beat);
  seconds_.push_back(0);
  for (std::size_t i = 1; i < changes_.size(); ++i) {
    const TempoChange& before = changes_[i - 1];
    seconds_.push_back(seconds_.back() +
                       (changes_[i].beat - before.beat) * kSecondsPerMinute / before.bpm);
  }
}

double TempoMap::seconds_at(double beat) const {
  const auto next =
      std::ranges::upper_bound(changes_.begin() + 1, changes_.end(), beat, {}, &TempoChange::beat);
  const auto i = next - changes_.begin() - 1;
  return seconds_[i] + (beat - changes_[i].beat) * kSecondsPerMinute / changes_[i].bpm;
}

double TempoMap::beat_at(double seconds) const {
  const auto next = std::upper_bound(seconds_.begin() + 1, seconds_.end(), seconds);
  const auto i = next - seconds_.begin() - 1;
  return changes_[i].beat + (seconds - seconds_[i]) * changes_[i].bpm / kSecondsPerMinute;
}

BeatFraction beat_fraction(double beat, long long max_denominator) {
  constexpr double kLargestInteger = 1e18;  // fits a long long
  constexpr double kTolerance = 1e-9;
  beat = std::isnan(beat) ? 0 : std::clamp(beat, -kLargestInteger, kLargestInteger);
  const double share = beat - std::floor(beat);
  BeatFraction best{
      .whole = static_cast<long long>(std::floor(beat)), .numerator = 0, .denominator = 1};
  // Walks the convergents of the share's continued fraction.
  long long earlier_numerator = 1;
  long long earlier_denominator = 0;
  double remainder = share;
  while (std::abs(share - static_cast<double>(best.numerator) /
                              static_cast<double>(best.denominator)) > kTolerance) {
    const double term = std::floor(1 / remainder);
    const double next_denominator =
        term * static_cast<double>(best.denominator) + static_cast<double>(earlier_denominator);
    if (next_denominator > static_cast<double>(max_denominator)) break;
    remainder = 1 / remainder - term;
    const auto times = static_cast<long long>(term);
    earlier_numerator = std::exchange(best.numerator, times * best.numerator + earlier_numerator);
    earlier_denominator =
        std::exchange(best.denominator, times * best.denominator + earlier_denominator);
  }
  if (best.numerator == best.denominator)
    return {.whole = best.whole + 1, .numerator = 0, .denominator = 1};
  return best;
}

std::string format_beat(double beat) {
  const BeatFraction fraction = beat_fraction(beat);
  return fmt::format("{}:{}/{}", fraction.whole, fraction.numerator, fraction.denominator);
}

}  // namespace chartd
