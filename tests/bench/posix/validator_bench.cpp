#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <random>
#include <stdexcept>

#include "common/floor/floor_table.hpp"
#include "common/os/path.hpp"
#include "common/time/percentile.hpp"
#include "tests/bench/validator_inputs.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/table_sizes.hpp"

// Usage: validator_bench [node] [scaling] [lookup] [limits] [table]; all if none is named.
// The two sides of a ratio take turns, so that other load on the machine falls on both.

namespace chartd::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Words = std::vector<std::string>;

constexpr int kRounds = 9;
constexpr rlim_t kAddressSpaceBytes = rlim_t{2} << 30;  // within which each refusal must come

struct Cost {
  double seconds = 0;
  double mib = 0;
  int status = 0;
};

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

Cost in_child(const std::function<void()>& work) {
  std::fflush(stdout);
  const auto start = Clock::now();
  const pid_t child = fork();
  if (child == 0) {
    work();
    _exit(0);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) throw std::runtime_error("cannot fork");
  return {.seconds = seconds_since(start),
          .mib = static_cast<double>(usage.ru_maxrss) / 1024,
          .status = WIFEXITED(status) ? WEXITSTATUS(status) : -1};
}

class Bench {
 public:
  void beside_node() {
    for (const bool is_indented : {false, true}) {
      const auto path = file("large", [=] { return repeated_chart(25'000'000, is_indented); });
      compare(
          is_indented ? "25 MB indented, check / node" : "25 MB minified, check / node",
          check(path),
          {"node", "-e", "JSON.parse(require('fs').readFileSync(process.argv[1], 'utf8'))", path});
    }
  }

  void scaling() {
    const auto tenfold = [this](std::string_view name, int size, const auto& make) {
      compare(name, check(file("large", [&] { return make(size); })),
              check(file("small", [&] { return make(size / 10); })));
    };
    tenfold("25 MB / 2.5 MB", 25'000'000, [](int size) { return repeated_chart(size, false); });
    tenfold("one line, 80,000 / 8,000 notes", 80'000, crowded_line);
    tenfold("chain of 5,000 / 500 fathers", 5000, father_chain);
  }

  void limits() {
    for (const Excess& excess : excesses()) {
      const Cost cost = run(check(file("excess", excess.make)), kAddressSpaceBytes);
      const std::string report = test::read_bytes(folder_ / "output");
      const bool is_named = report.find("limit-exceeded") != std::string::npos &&
                            report.find(excess.setting) != std::string::npos;
      if (cost.status != 1 || !is_named) throw std::runtime_error(excess.name + ": " + report);
      fmt::print("{:<34} {:<20} {:5.2f} s {:6.0f} MiB\n", excess.name, excess.setting, cost.seconds,
                 cost.mib);
    }
  }

  static void lookup() {
    const auto line_of = [](int events) {
      Line line{.layers = {Layer{}}};
      for (int i = 0; i < events; ++i) {
        line.layers[0].speed.push_back({.start_time = i + 0.0,
                                        .end_time = i + 1.0,
                                        .end_beat = 1,
                                        .start = 1.0 + i % 7,
                                        .end = 2.0 + i % 5});
      }
      return LineFloor(line, SpeedModel::derivative);
    };
    const LineFloor large = line_of(100'000);
    const LineFloor small = line_of(1000);
    compare_lookups("exact floor, 100,000 / 1,000 events", large, small);
    compare_lookups("table, 100,000 / 1,000 events", tabulate(large, SIZE_MAX).value(),
                    tabulate(small, SIZE_MAX).value());
  }

  static void table_size() {
    const auto corpus = test::corpus_path();
    if (!corpus) return fmt::print("The table's size is skipped: CHARTD_CORPUS names no charts.\n");
    const std::vector<double> ratios = test::table_size_ratios(*corpus);
    fmt::print("{:<36} size {:.2f} ({:.2f} to {:.2f})\n", "player's table / chart, gzipped",
               percentile(ratios, 50), ratios.front(), ratios.back());
  }

 private:
  static std::string ratio(const std::vector<double>& ours, const std::vector<double>& theirs,
                           std::string_view unit) {
    std::vector<double> ratios(ours.size());
    std::ranges::transform(ours, theirs, ratios.begin(), std::divides());
    return fmt::format("{:.2f} ({:.2f} to {:.2f}; {:.0f} / {:.0f} {})", percentile(ratios, 50),
                       std::ranges::min(ratios), std::ranges::max(ratios), percentile(ours, 50),
                       percentile(theirs, 50), unit);
  }

  template <typename Floor>
  static void compare_lookups(std::string_view name, const Floor& large, const Floor& small) {
    const auto nanoseconds = [](const Floor& floor, double seconds) {
      std::minstd_rand random;
      std::vector<double> times(500'000);
      for (double& time : times) time = std::uniform_real_distribution(0.0, seconds)(random);
      const auto start = Clock::now();
      double sum = 0;
      for (const double time : times) sum += floor.at(time);
      if (!(sum > 0)) throw std::runtime_error("the floors are wrong");
      return seconds_since(start) * 1e9 / static_cast<double>(times.size());
    };
    std::array<std::vector<double>, 2> costs;
    for (int round = 0; round < kRounds; ++round) {
      costs[0].push_back(nanoseconds(large, 100'000));
      costs[1].push_back(nanoseconds(small, 1000));
    }
    fmt::print("{:<36} time {}\n", name, ratio(costs[0], costs[1], "ns"));
  }

  /// Writes a file from a child process. Making it here would raise this process's peak memory,
  /// which every program that it starts would inherit.
  std::string file(std::string_view name, const std::function<std::string()>& make) const {
    in_child([&] { test::write_bytes(folder_ / name, make()); });
    return os::to_utf8(folder_ / name);
  }

  static Words check(const std::string& path) {
    return {os::to_utf8(test::program_path("chartctl")), "check", path};
  }

  Cost run(Words command, rlim_t address_space = RLIM_INFINITY) const {
    return in_child([&] {
      const rlimit limit{address_space, address_space};
      setrlimit(RLIMIT_AS, &limit);
      dup2(open(os::to_utf8(folder_ / "output").c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600),
           STDOUT_FILENO);
      std::vector<char*> arguments(command.size() + 1);
      std::ranges::transform(command, arguments.begin(), [](auto& word) { return word.data(); });
      execvp(arguments[0], arguments.data());
      _exit(127);
    });
  }

  void compare(std::string_view name, const Words& ours, const Words& theirs) const {
    std::array<std::vector<double>, 2> milliseconds;
    std::array<std::vector<double>, 2> mib;
    for (int turn = 0; turn < 2 * kRounds; ++turn) {
      const Words& command = turn % 2 == 0 ? ours : theirs;
      const Cost cost = run(command);
      if (cost.status != 0) throw std::runtime_error(command[0] + " failed");
      milliseconds[turn % 2].push_back(cost.seconds * 1000);
      mib[turn % 2].push_back(cost.mib);
    }
    fmt::print("{:<36} time {}, memory {}\n", name, ratio(milliseconds[0], milliseconds[1], "ms"),
               ratio(mib[0], mib[1], "MiB"));
  }

  test::TempDir folder_;
};

}  // namespace
}  // namespace chartd::bench

int main(int argc, char** argv) try {
  const std::vector<std::string> named(argv + 1, argv + argc);
  const auto wants = [&](const char* part) {
    return named.empty() || std::ranges::count(named, part) > 0;
  };
  chartd::bench::Bench bench;
  if (wants("node")) bench.beside_node();
  if (wants("scaling")) bench.scaling();
  if (wants("limits")) bench.limits();
  if (wants("lookup")) chartd::bench::Bench::lookup();
  if (wants("table")) chartd::bench::Bench::table_size();
} catch (const std::exception& error) {
  fmt::print(stderr, "validator_bench: {}\n", error.what());
  return 1;
}
