#include <fmt/core.h>

#include "common/time/local_clock.hpp"
#include "common/time/percentile.hpp"
#include "tests/bench/server/benches.hpp"
#include "tests/harness/crash_test.hpp"
#include "tests/harness/playtest_group.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::bench {
namespace {

using namespace test;
using namespace std::chrono_literals;

/// A new revision, its downloads, and a room that is made, joined, steered, dropped and removed.
void soak_once(const Daemon& daemon, const std::string& package, int round) {
  const std::string id = daemon.upload(package + std::to_string(round), "?source=watch");
  for (const char* part : {"/package.pez", "/floor", "/report", "/files/music.wav", "/playtest"}) {
    if (daemon.call("GET", "/api/v1/charts/" + id + part).status != 200)
      throw std::runtime_error(part);
  }
  daemon.call("PUT", "/test.pez", package.substr(0, 999));
  RawSocket(daemon.port()).send("PUT /test.pez HTTP/1.1\r\nContent-Length: 9\r\n\r\nPK");
  daemon.client().control("main", {.action = round % 2 == 0 ? Action::play : Action::seek});
  daemon.call("PUT", "/api/v1/rooms/side");
  RawSocket member(daemon.port());
  member.upgrade("/api/v1/rooms/side/ws");
  member.send_message(R"({"type":"hello"})");
  if (member.next_message("welcome").is_null()) throw std::runtime_error("no welcome");
  daemon.call("DELETE", "/api/v1/rooms/side");
}

}  // namespace

void kills() {
  const auto report_faults = [](const std::string& work, const CrashOutcome& outcome) {
    for (const std::string& fault : outcome.faults) fmt::print("{}\n", fault);
    report(work, fmt::format("{} lost, partial or stray", outcome.faults.size()), "0",
           outcome.faults.empty());
  };
  const CrashOutcome writes = kill_during_writes(200, 2);
  report_faults(fmt::format("200 kills during uploads, saves and pruning: {} acknowledged uploads, "
                            "{} unfinished files",
                            writes.acknowledged, writes.leftovers),
                writes);
  const CrashOutcome migrations = kill_during_migration(50, 2);
  report_faults(
      fmt::format("50 kills while a folder of format 1 opens: {} before its migration was done",
                  migrations.leftovers),
      migrations);
}

void soak() {
  constexpr Micros kDuration = 20min;
  constexpr int kQuarters = 4;
  const TempDir folder;
  Daemon daemon;
  Sample{.notes = 100}.write_padded(folder / "test.pez", 1 << 20);
  const std::string package = read_bytes(folder / "test.pez");
  const PlaytestGroup members(daemon, 10);
  std::array<std::vector<double>, kQuarters> memory, descriptors;
  const LocalTime began = local_now();
  int round = 0;
  for (Micros elapsed{}; elapsed < kDuration; elapsed = local_now() - began) {
    soak_once(daemon, package, ++round);
    std::this_thread::sleep_for(250ms);
    memory.at(elapsed * kQuarters / kDuration)
        .push_back(static_cast<double>(daemon.process().memory_kib("VmRSS")) / 1024);
    descriptors.at(elapsed * kQuarters / kDuration)
        .push_back(static_cast<double>(daemon.process().descriptor_count()));
  }
  // The first quarter is the warm-up, in which the log's queue and SQLite's cache fill.
  const auto report_flat = [&](const char* what, const auto& quarters) {
    const auto median = [&](int quarter) { return percentile(quarters.at(quarter), 50); };
    report(
        fmt::format("{} in each quarter of a 20-minute soak of {} rounds", what, round),
        fmt::format("{:.1f}, {:.1f}, {:.1f}, {:.1f}", median(0), median(1), median(2), median(3)),
        "the last within 10% of the second", median(3) <= 1.1 * median(1));
  };
  report_flat("MiB of memory", memory);
  report_flat("Descriptors", descriptors);
}

}  // namespace chartd::bench
