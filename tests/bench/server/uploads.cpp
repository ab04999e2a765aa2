#include <fmt/core.h>

#include "common/check/inspection.hpp"
#include "common/derive/demo/demo.hpp"
#include "common/os/path.hpp"
#include "common/package/package.hpp"
#include "common/package/zip_writer.hpp"
#include "common/time/percentile.hpp"
#include "tests/bench/server/benches.hpp"

namespace chartd::bench {
namespace {

using namespace test;
namespace fs = std::filesystem;

constexpr int kUploadRounds = 9;
constexpr std::size_t kLongestFirstLine = 99;  // of a chart that is indented
constexpr int kRpeIndent = 3;

/// Real packages, or else the demo.
std::vector<fs::path> packages(const TempDir& folder) {
  if (const auto corpus = corpus_path()) {
    return {*corpus / "packages/no-info.zip", *corpus / "packages/odd-easings.zip",
            *corpus / "packages/stay.zip"};
  }
  write_bytes(folder / "demo.pez", demo_package());
  return {folder / "demo.pez"};
}

std::string with_tenfold_chart(const fs::path& path) {
  const Package package(path, {});
  const std::string chart_name = load({.path = path}).info.chart;
  std::vector<ZipEntry> entries;
  for (const Package::File& file : package.files()) {
    std::string& bytes =
        entries.emplace_back(ZipEntry{.name = file.name, .bytes = package.read(file)}).bytes;
    if (file.name != chart_name) continue;
    Json chart = Json::parse(bytes);
    const Json lines = chart["judgeLineList"];
    for (int copy = 1; copy < 10; ++copy) {
      chart["judgeLineList"].insert(chart["judgeLineList"].end(), lines.begin(), lines.end());
    }
    const bool is_indented = bytes.find('\n') < kLongestFirstLine;
    bytes = is_indented ? chart.dump(kRpeIndent) : chart.dump();
  }
  return write_zip(entries);
}

double upload_seconds(Daemon& daemon, const fs::path& package) {
  const double seconds = seconds_for([&] {
    if (!daemon.client().upload(package).is_new) throw std::runtime_error("not taken as new");
  });
  wait_until_idle(daemon);
  daemon.client().remove("current");
  return seconds;
}

double cpu_seconds_a_chart(int workers, const std::string& package) {
  constexpr int kClients = 4;
  constexpr int kChartsEach = 15;
  Daemon daemon({"--validate-only", "--no-log-requests", "--workers", std::to_string(workers)});
  const double before = daemon.process().cpu_seconds();
  {
    std::array<std::jthread, kClients> clients;
    for (auto& client : clients) {
      client = std::jthread([&] {
        for (int i = 0; i < kChartsEach; ++i) {
          if (daemon.call("POST", "/api/v1/validate", package).status != 200) std::abort();
        }
      });
    }
  }
  return (daemon.process().cpu_seconds() - before) / (kClients * kChartsEach);
}

}  // namespace

void upload_time() {
  const TempDir folder;
  Daemon daemon;
  for (const fs::path& package : packages(folder)) {
    write_bytes(folder / "tenfold.pez", with_tenfold_chart(package));
    std::vector<double> to_peers, to_single;
    for (int round = 0; round < kUploadRounds; ++round) {
      const double peers = seconds_for([&] {
        if (run({"unzip", "-tq", os::to_utf8(package)}).status != 0 ||
            run({"sha256sum", os::to_utf8(package)}).status != 0) {
          throw std::runtime_error("unzip or sha256sum failed");
        }
      });
      const double single = upload_seconds(daemon, package);
      to_peers.push_back(single / peers);
      to_single.push_back(upload_seconds(daemon, folder / "tenfold.pez") / single);
    }
    const std::string name = os::to_utf8(package.filename());
    report("Upload of " + name + " / unzip -t and sha256sum", with_spread(to_peers), "at most 2",
           percentile(to_peers, 50) <= 2);
    report("The same with ten times the chart / that", with_spread(to_single), "at most 12",
           percentile(to_single, 50) <= 12);
  }
}

void upload_memory() {
  const TempDir folder;
  Daemon daemon;
  const long before = daemon.process().memory_kib("VmRSS");
  const bool is_taken = daemon.client().upload(padded_package(folder, 400)).ok;
  wait_until_idle(daemon);
  const double growth = static_cast<double>(daemon.process().memory_kib("VmHWM") - before) / 1024;
  report("Rise of peak memory in an upload of 400 MiB", fmt::format("{:.1f} MiB", growth),
         "under 64 MiB", is_taken && growth < 64);
}

void worker_cost() {
  const TempDir folder;
  const std::string package = read_bytes(packages(folder).front());
  std::vector<double> ratios(5);
  for (double& ratio : ratios)
    ratio = cpu_seconds_a_chart(2, package) / cpu_seconds_a_chart(1, package);
  report("CPU time for a chart, two workers / one", with_spread(ratios), "at most 1.15",
         percentile(ratios, 50) <= 1.15);
}

}  // namespace chartd::bench
