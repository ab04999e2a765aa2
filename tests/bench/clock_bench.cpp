// Runs the real clock estimator beside simpler methods on the same simulated probes.
//
//   clock_bench [TRIALS]

#include <fmt/core.h>

#include <cmath>
#include <span>
#include <utility>

#include "common/time/percentile.hpp"
#include "tests/support/clock_simulation.hpp"

namespace chartd::test {
namespace {

double midpoint_us(const Probe& p) {
  return static_cast<double>(to_us(p.received) - to_us(p.sent) + to_us(p.answered) -
                             to_us(p.returned)) /
         2;
}

using Probes = std::span<const Probe>;

Probes last(Probes probes, std::size_t count) {
  return probes.last(std::min(count, probes.size()));
}

const Probe& quickest(Probes probes) {
  return *std::ranges::min_element(probes, {}, &Probe::round_trip);
}

double median_us(Probes probes) {
  std::vector<double> offsets;
  for (const Probe& probe : probes) offsets.push_back(midpoint_us(probe));
  return percentile(offsets, 50);
}

/// Offset and drift, from the quickest probe of each eight, trusted by its round trip.
double kalman_us(Probes probes, LocalTime now) {
  constexpr std::size_t kBurst = 8;
  constexpr double kDriftNoise = 1e-3;  // (µs/s)² a second
  const auto variance = [](const Probe& p) {
    return std::pow(std::max(100.0, static_cast<double>(p.round_trip().count())) / 2, 2);
  };
  const Probe& first = quickest(probes.first(std::min(kBurst, probes.size())));
  LocalTime at = first.returned;
  double offset = midpoint_us(first), drift = 0;
  double p_offset = variance(first), p_both = 0, p_drift = 60 * 60;
  for (std::size_t i = kBurst; i + kBurst <= probes.size(); i += kBurst) {
    const Probe& best = quickest(probes.subspan(i, kBurst));
    const double dt = to_seconds(best.returned - std::exchange(at, best.returned));
    offset += drift * dt;
    p_offset += dt * (2 * p_both + dt * p_drift);
    p_both += dt * p_drift;
    p_drift += dt * kDriftNoise;
    const double total = p_offset + variance(best);
    const double surprise = midpoint_us(best) - offset;
    offset += p_offset / total * surprise;
    drift += p_both / total * surprise;
    p_drift -= p_both * p_both / total;
    p_both *= 1 - p_offset / total;
    p_offset *= 1 - p_offset / total;
  }
  return offset + drift * to_seconds(now - at);
}

struct Method {
  const char* name;
  double (*offset_us)(Probes, const ClockSimulation&);
};

constexpr std::array<Method, 5> kMethods{{
    {.name = "Lowest round trip of 8",
     .offset_us = [](Probes p,
                     const ClockSimulation&) { return midpoint_us(quickest(last(p, 8))); }},
    {.name = "Median of 200",
     .offset_us = [](Probes p, const ClockSimulation&) { return median_us(last(p, 200)); }},
    {.name = "Median of blocks of 50",
     .offset_us =
         [](Probes p, const ClockSimulation&) {
           return median_us(p.size() < 50 ? p : last(p.first(p.size() / 50 * 50), 50));
         }},
    {.name = "Kalman filter on the best of 8",
     .offset_us = [](Probes p,
                     const ClockSimulation& s) { return kalman_us(p, s.local_reading()); }},
    {.name = "chartd",
     .offset_us =
         [](Probes, const ClockSimulation& s) {
           return s.clock().offset_us_at(s.local_reading());
         }},
}};

struct Figures {
  std::array<std::vector<double>, kMethods.size()> joining, steady;
  std::vector<double> woken;
  double samples = 0, within_bound = 0;
};

void run_trial(const NetworkProfile& profile, std::uint64_t seed, Figures& figures) {
  ClockSimulation simulation(profile, seed);
  std::vector<Probe> probes;
  simulation.on_probe = [&probes](const Probe& probe) { probes.push_back(probe); };
  const auto sample = [&](double time, auto& errors) {
    simulation.run_until(time);
    for (std::size_t i = 0; i < kMethods.size(); ++i) {
      errors[i].push_back(probes.empty()
                              ? HUGE_VAL
                              : simulation.error_of(kMethods[i].offset_us(probes, simulation)));
    }
  };
  sample(2000, figures.joining);
  for (int time = 60'000; time <= 240'000; time += 4999) {
    sample(time, figures.steady);
    ++figures.samples;
    const Micros bound = simulation.clock().error_bound(simulation.local_reading());
    if (simulation.error() <= to_seconds(bound) * 1000) ++figures.within_bound;
  }
  simulation.sleep(30'000);
  simulation.run_until(simulation.now() + 1500);
  figures.woken.push_back(simulation.error());
}

struct Target {
  double joining_ms;
  double steady_ms;
};

/// In the order of kProfiles.
constexpr std::array kTargets{Target{.joining_ms = 0.25, .steady_ms = 0.15},
                              Target{.joining_ms = 0.5, .steady_ms = 0.5},
                              Target{.joining_ms = 6, .steady_ms = 1}};
constexpr double kWokenTargetMs = 10;
constexpr int kDefaultTrials = 2000;

int run(int trials) {
  std::array<Figures, kProfiles.size()> all;
  bool is_met = true;
  for (std::size_t p = 0; p < all.size(); ++p) {
    for (int seed = 1; seed <= trials; ++seed) run_trial(kProfiles[p], seed, all[p]);
    is_met = is_met && percentile(all[p].joining.back(), 99) <= kTargets[p].joining_ms &&
             percentile(all[p].steady.back(), 99) <= kTargets[p].steady_ms &&
             percentile(all[p].woken, 99) < kWokenTargetMs;
  }
  const auto row = [&](std::string_view name, const std::function<std::string(std::size_t)>& cell) {
    fmt::print("| {} | {} | {} | {} |\n", name, cell(0), cell(1), cell(2));
  };
  fmt::print(
      "99th percentile of the error in ms, at 2 s after joining / in steady state; {} trials\n\n",
      trials);
  row("Method", [](std::size_t p) { return std::string(kProfiles[p].name); });
  row("---", [](std::size_t) { return "---"; });
  for (std::size_t m = 0; m < kMethods.size(); ++m) {
    row(kMethods[m].name, [&](std::size_t p) {
      return fmt::format("{:.2f} / {:.2f}", percentile(all[p].joining[m], 99),
                         percentile(all[p].steady[m], 99));
    });
  }
  row("Target", [&](std::size_t p) {
    return fmt::format("{} / {}", kTargets[p].joining_ms, kTargets[p].steady_ms);
  });
  row("chartd, 1.5 s after a sleep of 30 s (target 10)",
      [&](std::size_t p) { return fmt::format("{:.2f}", percentile(all[p].woken, 99)); });
  row("chartd, steady samples within its own bound", [&](std::size_t p) {
    return fmt::format("{:.2f}%", 100 * all[p].within_bound / all[p].samples);
  });
  fmt::print("\n{}\n", is_met ? "All targets are met." : "A target is missed.");
  return is_met ? 0 : 1;
}

}  // namespace
}  // namespace chartd::test

int main(int argc, char** argv) {
  return chartd::test::run(argc > 1 ? std::stoi(argv[1]) : chartd::test::kDefaultTrials);
}
