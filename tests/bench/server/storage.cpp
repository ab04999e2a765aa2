#include <fmt/core.h>

#include <random>

#include "common/base/sha256.hpp"
#include "common/check/inspection.hpp"
#include "common/derive/demo/demo.hpp"
#include "common/time/percentile.hpp"
#include "tests/bench/server/benches.hpp"
#include "tests/harness/sample_package.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::bench {
namespace {

using namespace test;
namespace fs = std::filesystem;

std::string random_bytes(std::size_t count, std::mt19937_64& random) {
  std::string bytes(count, '\0');
  std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
  return bytes;
}

/// A real chart folder if there is one, else the demo's, with a server that watches it.
class WatchedChart {
 public:
  /// `other_music` replaces the folder's own, unless it is empty.
  explicit WatchedChart(const std::string& other_music) {
    const auto corpus = corpus_path();
    write_bytes(temp_ / "demo.pez", demo_package());
    const fs::path source = corpus ? *corpus / "folders/56493618" : temp_ / "demo.pez";
    Files files = files_in(source);
    const PackageInfo info = load({.path = source}).info;
    if (!other_music.empty()) files[info.music] = other_music;
    for (const auto& [name, bytes] : files) write_bytes(temp_ / ("chart/" + name), bytes);
    chart_path_ = temp_ / ("chart/" + info.chart);
    chart_ = files[info.chart];
    daemon_.emplace(Words{"--watch", temp_ / "chart", "--no-log-requests"});
    wait_for_chart_other_than("");
  }

  /// From the end of the write until the revision is current.
  double save_seconds() {
    wait_until_idle(*daemon_);
    const std::string last = daemon_->current_id();
    write_bytes(chart_path_, chart_ += ' ');
    return seconds_for([&] { wait_for_chart_other_than(last); });
  }

  double stored_bytes() const { return static_cast<double>(daemon_->package_bytes()); }

 private:
  void wait_for_chart_other_than(const std::string& id) const {
    if (!eventually([&] { return daemon_->current_id() != id; })) {
      throw std::runtime_error("the save was not published");
    }
  }

  TempDir temp_;
  fs::path chart_path_;
  std::string chart_;
  std::optional<Daemon> daemon_;
};

/// A chart with a line for each of so many textures of 4 KB.
Files with_textures(int count, std::mt19937_64& random) {
  Files files = sample_files();
  Json chart = sample_chart();
  for (int i = 0; i < count; ++i) {
    const std::string name = fmt::format("{}.png", i);
    files[name] = png_header(32, 32) + random_bytes(4000, random);
    chart["judgeLineList"].push_back(sample_line());
    chart["judgeLineList"].back()["Texture"] = name;
  }
  files["chart.json"] = chart.dump();
  return files;
}

/// The time to upload the package, and to fetch each of its files once, as a phone does.
double upload_and_fetch_seconds(const Files& files) {
  const Daemon daemon({"--no-log-requests"});
  const std::string package = zip_of(files);
  return seconds_for([&] {
    daemon.upload(package);
    for (const auto& [name, bytes] : files) {
      if (daemon.call("GET", "/api/v1/blobs/" + sha256_hex(bytes)).body != bytes) {
        throw std::runtime_error("a wrong blob");
      }
    }
  });
}

}  // namespace

void save_cost() {
  constexpr int kSaves = 15;
  constexpr double kMegabyte = 1e6;
  std::mt19937_64 random(1);
  // 100 MB of noise, in a WAV of 10 minutes at CD quality.
  constexpr std::size_t kSampleBytes = 100'000'000;
  const auto number = little_endian_bytes;
  const std::string wav = "RIFF" + number(36 + kSampleBytes, 4) + "WAVEfmt " + number(16, 4) +
                          number(1, 2) + number(2, 2) + number(44100, 4) + number(176400, 4) +
                          number(4, 2) + number(16, 2) + "data" + number(kSampleBytes, 4) +
                          random_bytes(kSampleBytes, random);
  WatchedChart usual("");
  WatchedChart heavy(wav);
  const double before = heavy.stored_bytes();
  std::vector<double> ratios, seconds;
  for (int save = 0; save < kSaves; ++save) {
    seconds.push_back(heavy.save_seconds());
    ratios.push_back(seconds.back() / usual.save_seconds());
  }
  report(fmt::format("A save beside 100 MB of music ({:.2f} s) / beside its own music",
                     percentile(seconds, 50)),
         with_spread(ratios), "at most 2", percentile(ratios, 50) <= 2);
  const double megabytes = (heavy.stored_bytes() - before) / kSaves / kMegabyte;
  report("MB that such a save stores", fmt::format("{:.2f}", megabytes), "under 2", megabytes < 2);
}

void many_textures() {
  constexpr int kRounds = 5;
  std::mt19937_64 random(1);
  const Files few = with_textures(150, random);
  const Files many = with_textures(1500, random);
  std::vector<double> ratios;
  ratios.reserve(kRounds);
  for (int round = 0; round < kRounds; ++round) {
    ratios.push_back(upload_and_fetch_seconds(many) / upload_and_fetch_seconds(few));
  }
  report("Upload and fetch of 1,500 textures / of 150", with_spread(ratios), "at most 12",
         percentile(ratios, 50) <= 12);
}

}  // namespace chartd::bench
