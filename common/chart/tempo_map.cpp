#include "common/chart/tempo_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace chartd {

TempoMap::TempoMap(std::vector<TempoChange> changes) : changes_(std::move(changes)) {
  std::ranges::stable_sort(changes_, {}, &TempoChange::beat);
  seconds_.push_back(0);
  for (std::size_t i = 1; i < changes_.size(); ++i) {
    const TempoChange& before = changes_[i - 1];
    seconds_.push_back(seconds_.back() + (changes_[i].beat - before.beat) * 60 / before.bpm);
  }
}

double TempoMap::seconds_at(double beat) const {
  const auto next =
      std::ranges::upper_bound(changes_.begin() + 1, changes_.end(), beat, {}, &TempoChange::beat);
  const auto i = next - changes_.begin() - 1;
  return seconds_[i] + (beat - changes_[i].beat) * 60 / changes_[i].bpm;
}

double TempoMap::beat_at(double seconds) const {
  const auto next = std::upper_bound(seconds_.begin() + 1, seconds_.end(), seconds);
  const auto i = next - seconds_.begin() - 1;
  return changes_[i].beat + (seconds - seconds_[i]) * changes_[i].bpm / 60;
}

BeatFraction beat_fraction(double beat, long long max_denominator) {
  beat = std::isnan(beat) ? 0 : std::clamp(beat, -1e18, 1e18);
  const double share = beat - std::floor(beat);
  BeatFraction best{static_cast<long long>(std::floor(beat)), 0, 1};
  // Walks the convergents of the share's continued fraction.
  long long earlier_numerator = 1;
  long long earlier_denominator = 0;
  double rest = share;
  while (std::abs(share - static_cast<double>(best.numerator) / best.denominator) > 1e-9) {
    const double term = std::floor(1 / rest);
    if (term * best.denominator + earlier_denominator > max_denominator) break;
    rest = 1 / rest - term;
    const auto times = static_cast<long long>(term);
    earlier_numerator = std::exchange(best.numerator, times * best.numerator + earlier_numerator);
    earlier_denominator =
        std::exchange(best.denominator, times * best.denominator + earlier_denominator);
  }
  if (best.numerator == best.denominator) return {best.whole + 1, 0, 1};
  return best;
}

std::string format_beat(double beat) {
  const BeatFraction fraction = beat_fraction(beat);
  return fmt::format("{}:{}/{}", fraction.whole, fraction.numerator, fraction.denominator);
}

}  // namespace chartd
