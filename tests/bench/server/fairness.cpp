#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <random>

#include "common/base/sha256.hpp"
#include "common/os/threads.hpp"
#include "common/time/percentile.hpp"
#include "tests/bench/server/benches.hpp"
#include "tests/harness/playtest_results.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::bench {
namespace {

using namespace test;

constexpr int kNotesOfARun = 1000;
constexpr int kRunsOfAMillion = 1000;

/// The Sample, with music that is new for each seed and takes real work to unpack.
std::vector<ZipEntry> with_noisy_music(const Sample& sample, unsigned seed) {
  constexpr std::size_t kWavHeaderBytes = 44;
  std::vector<ZipEntry> files = sample.files();
  std::string& music = files.at(2).bytes;
  std::minstd_rand random(seed);
  std::generate(music.begin() + kWavHeaderBytes, music.end(), [&] { return random() % 16; });
  return files;
}

/// How long the request takes. It throws unless the request succeeds.
double seconds_to_call(const Daemon& daemon, const std::string& method, const std::string& target,
                       const std::string& body = {}, const NamedValues& headers = {}) {
  HttpReply reply;
  const double seconds = seconds_for([&] { reply = daemon.call(method, target, body, headers); });
  if (reply.status / 100 != 2) throw std::runtime_error(target + " failed: " + reply.body);
  return seconds;
}

/// The rise of a fresh server's peak memory while it sends both exports of a chart, in MiB.
double export_growth(Daemon& daemon, const std::string& id) {
  daemon.stop(kSigTerm);
  daemon.start();
  const long before = daemon.process().memory_kib("VmRSS");
  for (const char* format : {"json", "csv"}) {
    const std::string url =
        fmt::format("{}/api/v1/charts/{}/playtest.{}", daemon.url(), id, format);
    const HttpReply reply =
        http_call(parse_web_url(url).value(), {.sink = [](std::string_view) {}});
    if (reply.status != 200) throw std::runtime_error("the export failed: " + reply.body);
  }
  return static_cast<double>(daemon.process().memory_kib("VmHWM") - before) / 1024;
}

/// One guest who keeps every queue as full as the server lets it, while this lives.
class GreedyGuest {
 public:
  GreedyGuest(const Daemon& daemon, const std::vector<HttpCall>& calls) {
    constexpr int kConnectionsForEachCall = 6;
    for (const HttpCall& call : calls) {
      for (int i = 0; i < kConnectionsForEachCall; ++i) {
        threads_.emplace_back([this, &daemon, call] { repeat(daemon, call); });
      }
    }
  }
  ~GreedyGuest() { done_.request_stop(); }

  int refusals() const { return refusals_; }

 private:
  void repeat(const Daemon& daemon, HttpCall call) try {
    // A guest has a device of its own, so its side of the work must not take the server's cores.
    os::lower_this_threads_priority(os::ThreadPriority::lowest);
    call.headers = {{"X-Forwarded-For", "192.0.2.1"}};
    call.sink = [](std::string_view) {};
    call.stop = done_.get_token();
    while (!done_.stop_requested()) {
      if (http_call(parse_web_url(daemon.url()).value(), call).status == 200) continue;
      ++refusals_;
      // Together, the refused connections stay just under the limit on requests.
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
  } catch (const NetworkError&) {
    if (!done_.stop_requested()) throw;
  }

  std::stop_source done_;
  std::atomic<int> refusals_ = 0;
  std::vector<std::jthread> threads_;
};

/// Every kind of work that a guest can cause, on two large charts.
std::vector<HttpCall> costly_calls(const Daemon& daemon) {
  constexpr int kLargeChartNotes = 20'000;
  const std::vector<ZipEntry> files =
      with_noisy_music({.notes = kLargeChartNotes, .music_seconds = 3000}, 1);
  const std::string package = write_zip(files);
  const std::string earlier = daemon.upload(Sample{.notes = kLargeChartNotes - 1}.package());
  const std::string id = daemon.upload(package);
  post_runs(daemon, id, 20, kNotesOfARun);

  const std::string chart = "/api/v1/charts/" + id;
  const std::string music = sha256_hex(files.at(2).bytes);
  std::vector<HttpCall> calls{{.method = "POST", .target = "/api/v1/validate", .body = package}};
  const std::string diff = chart + "/diff?from=" + earlier;
  for (const std::string& target :
       {chart + "/report?strict=1", chart + "/report?target=phira",
        chart + "/report?strict=1&lang=zh", chart + "/floor?speed_model=linear", diff,
        chart + "/phira.pez", chart + "/playtest.csv", chart + "/files/chart.json",
        "/app/tables/" + id, "/app/sounds/" + music}) {
    calls.push_back({.target = target});
  }
  return calls;
}

}  // namespace

void playtest_scale() {
  constexpr int kRounds = 31;
  constexpr int kNotesOfAPost = 20;
  constexpr double kAllowedGrowthMib = 8;  // SQLite's page cache, which a small chart does not fill
  // Two servers, since a catalogue's size might slow down every chart in it.
  const std::string package = Sample{.notes = kNotesOfARun}.package();
  Daemon few({"--no-log-requests"});
  Daemon many({"--no-log-requests"});
  const std::string id = few.upload(package);
  many.upload(package);
  post_runs(few, id, 1, kNotesOfARun);
  post_runs(many, id, kRunsOfAMillion, kNotesOfARun);

  const std::string chart = "/api/v1/charts/" + id;
  const double first_summary = seconds_to_call(many, "GET", chart + "/playtest");
  std::vector<double> posts, summaries;
  for (int round = 0; round < kRounds; ++round) {
    const std::string body = results_of_run(sha256_hex(std::to_string(round)), kNotesOfAPost);
    const double at_a_thousand = seconds_to_call(few, "POST", chart + "/results", body);
    posts.push_back(seconds_to_call(many, "POST", chart + "/results", body) / at_a_thousand);
    summaries.push_back(100 * seconds_to_call(many, "GET", chart + "/playtest") / first_summary);
  }
  report("A results POST at a million records / at a thousand", with_spread(posts), "at most 2",
         percentile(posts, 50) <= 2);
  report("The summary after that POST, in percent of the first summary", with_spread(summaries),
         "at most 10", percentile(summaries, 50) <= 10);

  const double of_few = export_growth(few, id);
  const double of_many = export_growth(many, id);
  report("Rise of peak memory in both exports, at a million records and at a thousand",
         fmt::format("{:.1f} MiB and {:.1f} MiB", of_many, of_few), "at most 8 MiB apart",
         of_many - of_few <= kAllowedGrowthMib);
}

void greedy_guest() {
  constexpr int kRounds = 3;
  constexpr int kUploadsInARound = 5;
  // A cache that keeps nothing makes each of the guest's requests real work.
  Daemon daemon({"--no-log-requests", "--trusted-proxies", "127.0.0.1", "--trust-loopback",
                 "--max-cache-bytes", "1"});
  const std::vector<HttpCall> calls = costly_calls(daemon);

  struct Times {
    std::vector<double> uploads;
    std::vector<double> music;
  };
  unsigned seed = 1;
  const auto measure = [&](Times& times) {
    for (int i = 0; i < kUploadsInARound; ++i) {
      const std::string package =
          write_zip(with_noisy_music({.notes = 1500, .music_seconds = 3000}, ++seed));
      times.uploads.push_back(seconds_to_call(daemon, "PUT", "/test.pez", package));
      times.music.push_back(seconds_to_call(daemon, "GET", "/api/v1/charts/current/files/music.wav",
                                            "", {{"X-Forwarded-For", "192.0.2.2"}}));
    }
  };
  Times idle, loaded;
  for (int round = 0; round < kRounds; ++round) {
    wait_until_idle(daemon);
    measure(idle);
    const GreedyGuest guest(daemon, calls);
    if (!eventually([&] { return guest.refusals() > 0; })) throw std::runtime_error("no load");
    measure(loaded);
  }
  const auto compare = [](std::string_view work, const auto& busy_times, const auto& idle_times) {
    std::vector<double> ratios = busy_times;
    for (double& ratio : ratios) ratio /= percentile(idle_times, 50);
    report(work, with_spread(ratios), "at most 3", percentile(ratios, 50) <= 3);
  };
  compare("The host's upload beside a greedy guest / idle", loaded.uploads, idle.uploads);
  compare("Another chart's music beside a greedy guest / idle", loaded.music, idle.music);
}

}  // namespace chartd::bench
