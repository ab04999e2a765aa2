// Measures the real chartd over loopback, beside its peers.
//
//   server_bench [NAME...]      with no name, all but soak

#include <fmt/core.h>

#include <algorithm>

#include "common/time/local_clock.hpp"
#include "common/time/percentile.hpp"
#include "tests/bench/server/benches.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::bench {
namespace {

bool has_missed = false;

}  // namespace

void report(std::string_view work, std::string_view figure, std::string_view target, bool is_met) {
  fmt::print("| {} | {} | {} | {} |\n", work, figure, target, is_met ? "met" : "MISSED");
  std::fflush(stdout);
  has_missed = has_missed || !is_met;
}

std::string with_spread(const std::vector<double>& samples) {
  return fmt::format("{:.2f} ({:.2f} to {:.2f})", percentile(samples, 50),
                     std::ranges::min(samples), std::ranges::max(samples));
}

double seconds_for(const std::function<void()>& work) {
  const LocalTime began = local_now();
  work();
  return to_seconds(local_now() - began);
}

void wait_until_idle(test::Daemon& daemon) {
  constexpr double kIdleCpuSeconds = 0.002;  // in one interval
  for (double used = -1; daemon.process().cpu_seconds() - used > kIdleCpuSeconds;) {
    used = daemon.process().cpu_seconds();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

std::filesystem::path padded_package(const test::TempDir& folder, std::uint64_t mebibytes) {
  std::filesystem::path path = folder / fmt::format("{}.pez", mebibytes);
  test::Sample().write_padded(path, mebibytes << 20);
  return path;
}

// It validates, so that the room's chart stays; up to the storing, that is an upload's whole path.
BackgroundLoad::BackgroundLoad(const test::Daemon& daemon)
    : large_(padded_package(folder_, 200)),
      downloads_({"wrk", "-t1", "-c8", "-d30m", "--timeout", "60s", daemon.url() + "/test.pez"}),
      uploads_([this, &daemon](const std::stop_token& stop) {
        const os::File file = os::File::open(large_);
        while (!stop.stop_requested()) {
          http_call(parse_web_url(daemon.url() + "/api/v1/validate").value(),
                    {.method = "POST", .file = &file});
        }
      }) {}

}  // namespace chartd::bench

int main(int argc, char** argv) {
  using namespace chartd::bench;
  const std::vector<std::pair<std::string, void (*)()>> benches{{"downloads", downloads},
                                                                {"small-replies", small_replies},
                                                                {"upload-time", upload_time},
                                                                {"upload-memory", upload_memory},
                                                                {"worker-cost", worker_cost},
                                                                {"deep", deep_check},
                                                                {"ping", ping_under_load},
                                                                {"pause-spread", pause_spread},
                                                                {"full-room", full_room},
                                                                {"playtest", playtest_scale},
                                                                {"series", series_summary},
                                                                {"greedy-guest", greedy_guest},
                                                                {"save", save_cost},
                                                                {"textures", many_textures},
                                                                {"kills", kills},
                                                                {"soak", soak}};
  const std::vector<std::string> chosen(argv + 1, argv + argc);
  for (const std::string& name : chosen) {
    if (std::ranges::any_of(benches, [&](const auto& bench) { return bench.first == name; }))
      continue;
    fmt::print(stderr, "There is no benchmark {}. There are:\n", name);
    for (const auto& bench : benches) fmt::print(stderr, "  {}\n", bench.first);
    return 2;
  }
  for (const auto& [name, run] : benches) {
    if (chosen.empty() ? name != "soak" : std::ranges::count(chosen, name) > 0) run();
  }
  return has_missed ? 1 : 0;
}
