#include "tests/harness/crash_test.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <random>
#include <thread>

#include "common/base/sha256.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

class Uploaders {
 public:
  explicit Uploaders(const Daemon& daemon) : daemon_(daemon) {}

  void upload_until_cut_off() try {
    while (true) {
      // Bytes after the end of a zip make another package at no cost.
      const std::string id = daemon_.upload(package_ + std::to_string(++serial_));
      note(id, false);
      const std::string mark = R"({"mark":"m","player":"p","position":1})";
      if (daemon_.call("POST", "/api/v1/charts/" + id + "/marks", mark).status == 200)
        note(id, true);
    }
  } catch (const NetworkError&) {
    // Ignored: that is the kill.
  }

  /// Each id, with whether its mark was acknowledged.
  std::map<std::string, bool> acknowledged() {
    const std::lock_guard lock(mutex_);
    return acknowledged_;
  }

 private:
  static std::string padded_package() {
    const TempDir folder;
    Sample().write_padded(folder / "test.pez", 300'000);
    return read_bytes(folder / "test.pez");
  }

  void note(const std::string& id, bool has_mark) {
    const std::lock_guard lock(mutex_);
    acknowledged_[id] = has_mark;
  }

  const Daemon& daemon_;
  const std::string package_ = padded_package();
  std::atomic<int> serial_ = 0;
  std::mutex mutex_;
  std::map<std::string, bool> acknowledged_;
};

/// Empties the library as it goes, so that a long run needs little disk.
void audit(const Daemon& daemon, std::map<std::string, bool> expected, Words& faults) {
  for (const client::ChartEntry& chart : daemon.client().charts().charts) {
    const std::string path = "/api/v1/charts/" + chart.id;
    if (sha256_hex(daemon.call("GET", path + "/package.pez").body) != chart.id) {
      faults.push_back("partial: " + chart.id);
    }
    if (expected[chart.id] && daemon.get_json(path + "/playtest.json")["marks"].size() != 1) {
      faults.push_back("mark lost: " + chart.id);
    }
    expected.erase(chart.id);
    daemon.client().remove(chart.id);
  }
  for (const auto& [id, has_mark] : expected) faults.push_back("lost: " + id);
  for (const char* folder : {"incoming", "packages"}) {
    for (const std::string& name : daemon.files_in(folder)) faults.push_back("stray: " + name);
  }
  if (std::filesystem::exists(daemon.data_dir() / "damaged"))
    faults.emplace_back("a damaged package");
}

}  // namespace

CrashOutcome kill_during_uploads(int kills, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Daemon daemon;
  CrashOutcome outcome;
  for (; kills > 0; --kills) {
    Uploaders uploaders(daemon);
    {
      std::array<std::jthread, 3> threads;
      for (auto& thread : threads) thread = std::jthread([&] { uploaders.upload_until_cut_off(); });
      eventually([&] { return !uploaders.acknowledged().empty(); });
      std::this_thread::sleep_for(std::chrono::microseconds(random() % 60'000));
      daemon.stop(kSigKill);
    }
    outcome.acknowledged += static_cast<int>(uploaders.acknowledged().size());
    outcome.leftovers += static_cast<int>(daemon.files_in("incoming").size());
    daemon.start();
    audit(daemon, uploaders.acknowledged(), outcome.faults);
  }
  return outcome;
}

}  // namespace chartd::test
