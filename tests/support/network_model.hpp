#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string_view>

namespace chartd::test {

/// Assumptions about a network, in ms. docs/clock.md has them as a table.
struct NetworkProfile {
  struct LogNormal {
    double median;
    double sigma;
  };
  std::string_view name;
  double floor;
  double asymmetry;
  LogNormal jitter_up;
  LogNormal jitter_down;
  double power_save_chance;
  double event_loop_chance;
  double event_loop_most;
  double loss_chance;
  bool has_congestion;
};

inline constexpr NetworkProfile kWired{"wired", 0.15, 0.02, {0.05, 0.7}, {0.05, 0.7},
                                       0,       0.05, 2,    0,           false};
inline constexpr NetworkProfile kGoodWifi{"good", 1,   0.25, {0.8, 0.8}, {0.6, 0.8},
                                          0.05,   0.3, 8,    0.001,      false};
inline constexpr NetworkProfile kBusyWifi{"busy", 1.5, 0.5, {3, 1.1}, {6, 1.2},
                                          0.2,    0.3, 8,   0.02,     true};
inline constexpr std::array kProfiles{kWired, kGoodWifi, kBusyWifi};

enum class Direction { up, down };

/// One client's link. Times are ms from its start.
class NetworkModel {
 public:
  NetworkModel(const NetworkProfile& profile, std::uint64_t seed);

  /// When a packet arrives. Packets of one direction keep their order.
  double arrival(Direction direction, double sent);

  double uniform(double low, double high);

 private:
  struct Spell {
    double start;
    double end;
    Direction direction;
  };
  double exponential(double mean);
  double congestion(Direction direction, double now);

  NetworkProfile profile_;
  std::mt19937_64 random_;
  double asymmetry_;
  std::array<double, 2> last_arrival_{};
  std::vector<Spell> spells_;
};

}  // namespace chartd::test
