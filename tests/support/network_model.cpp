#include "tests/support/network_model.hpp"

#include <algorithm>
#include <cmath>

namespace chartd::test {

NetworkModel::NetworkModel(const NetworkProfile& profile, std::uint64_t seed)
    : profile_(profile),
      random_(seed),
      asymmetry_(uniform(-profile.asymmetry, profile.asymmetry)) {}

double NetworkModel::uniform(double low, double high) {
  return std::uniform_real_distribution(low, high)(random_);
}

double NetworkModel::exponential(double mean) {
  return std::exponential_distribution(1 / mean)(random_);
}

double NetworkModel::congestion(Direction direction, double now) {
  if (!profile_.has_congestion) return 0;
  while (spells_.empty() || spells_.back().end <= now) {
    // A fifth of all time is congested, so a fifth of the links start that way.
    const bool starts_congested = spells_.empty() && uniform(0, 1) < 0.2;
    const double start =
        (spells_.empty() ? 0 : spells_.back().end) + (starts_congested ? 0 : exponential(8000));
    const double end = start + exponential(2000);
    spells_.push_back({start, end, uniform(0, 1) < 0.7 ? Direction::down : Direction::up});
  }
  const Spell& spell = *std::ranges::upper_bound(spells_, now, {}, &Spell::end);
  if (now < spell.start || spell.direction != direction) return 0;
  return std::min(500.0, 5 * std::pow(uniform(0, 1), -2.0 / 3));
}

double NetworkModel::arrival(Direction direction, double sent) {
  const bool is_up = direction == Direction::up;
  const NetworkProfile::LogNormal& jitter = is_up ? profile_.jitter_up : profile_.jitter_down;
  double delay = profile_.floor + (is_up ? asymmetry_ : -asymmetry_);
  delay += jitter.median * std::exp(jitter.sigma * std::normal_distribution()(random_));
  if (!is_up && uniform(0, 1) < profile_.power_save_chance) delay += uniform(0, 102.4);
  if (!is_up && uniform(0, 1) < profile_.event_loop_chance)
    delay += uniform(0, profile_.event_loop_most);
  for (double resend = 200; uniform(0, 1) < profile_.loss_chance; resend *= 2) delay += resend;
  delay += congestion(direction, sent);
  double& last = last_arrival_[is_up ? 0 : 1];
  return last = std::max(last, sent + delay);
}

}  // namespace chartd::test
