#include "tests/harness/crash_test.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <thread>

#include "common/base/sha256.hpp"
#include "common/time/local_clock.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;

constexpr int kKeptRevisions = 2;

/// Clients and a charter, who work until the server is killed.
class Workers {
 public:
  Workers(const Daemon& daemon, fs::path watched) : daemon_(daemon), watched_(std::move(watched)) {}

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

  /// Each of these prunes an earlier one.
  void send_saves_until_cut_off() try {
    while (true) {
      daemon_.upload(package_ + std::to_string(++serial_), "?source=watch&series=sent");
      ++sent_saves;
    }
  } catch (const NetworkError&) {
    // Ignored: that is the kill.
  }

  /// Every third save has other music.
  void save() {
    ++saves;
    Sample{.name = "Saved",
           .notes = saves % 50 + 1,
           .first_x = 1.0 * (saves % 500),
           .music_seconds = 300 + saves / 3 % 5}
        .write_folder(watched_);
  }
  bool is_last_save_stored() const {
    const Json newest = daemon_.get_json("/api/v1/charts?series=Saved&limit=1")["charts"];
    return !newest.empty() && newest[0]["chart"]["notes"] == saves % 50 + 1;
  }

  /// Each id, with whether its mark was acknowledged.
  std::map<std::string, bool> acknowledged() {
    const std::lock_guard lock(mutex_);
    return acknowledged_;
  }
  void forget_acknowledged() { acknowledged_.clear(); }

  int saves = 0;
  std::atomic<int> sent_saves = 0;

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
  const fs::path watched_;
  const std::string package_ = padded_package();
  std::atomic<int> serial_ = 0;
  std::mutex mutex_;
  std::map<std::string, bool> acknowledged_;
};

/// Removes the uploads as it goes, so that a long run needs little disk.
void audit_charts(const Daemon& daemon, std::map<std::string, bool> expected, Words& faults) {
  for (const client::ChartEntry& chart : daemon.client().charts().charts) {
    const std::string path = "/api/v1/charts/" + chart.id;
    if (sha256_hex(daemon.call("GET", path + "/package.pez").body) != chart.id) {
      faults.push_back("partial: " + chart.id);
    }
    if (expected[chart.id] && daemon.get_json(path + "/playtest.json")["marks"].size() != 1) {
      faults.push_back("mark lost: " + chart.id);
    }
    expected.erase(chart.id);
    if (chart.series == "Sample") daemon.client().remove(chart.id);
  }
  for (const auto& [id, has_mark] : expected) faults.push_back("lost: " + id);
}

Words stray_files(const Daemon& daemon) {
  Words faults;
  std::set<std::string> owned;
  for (const client::ChartEntry& chart : daemon.client().charts().charts) {
    owned.insert(chart.id + ".skeleton");
    const std::string skeleton =
        read_bytes(daemon.data_dir() / "packages" / (chart.id + ".skeleton"));
    const Json list = Json::parse(skeleton.substr(0, skeleton.find('\n')));
    for (const Json& part : list["parts"]) owned.insert(part["sha256"]);
  }
  for (const char* folder : {"incoming", "packages", "parts"}) {
    for (const std::string& name : daemon.files_in(folder)) {
      if (!owned.contains(name)) faults.push_back("stray: " + name);
    }
  }
  if (fs::exists(daemon.data_dir() / "damaged")) faults.emplace_back("a damaged package");
  return faults;
}

std::string all_served_by(const Daemon& daemon) {
  std::string all =
      daemon.call("GET", "/api/v1/charts").body + daemon.call("GET", "/api/v1/rooms").body;
  for (const client::ChartEntry& chart : daemon.client().charts().charts) {
    for (const char* part : {"/package.pez", "/playtest.json", "/playtest"}) {
      all += daemon.call("GET", "/api/v1/charts/" + chart.id + part).body;
    }
  }
  return all;
}

}  // namespace

CrashOutcome kill_during_writes(int kills, std::uint64_t seed) {
  constexpr int kLongestLifeMicros = 250'000;  // a save takes about half of it to settle
  std::mt19937_64 random(seed);
  const TempDir watched;
  Daemon daemon({"--watch", watched.path(), "--keep-revisions", std::to_string(kKeptRevisions)});
  Workers workers(daemon, watched.path());
  CrashOutcome outcome;
  for (; kills > 0; --kills) {
    {
      const std::array threads{std::jthread([&] { workers.upload_until_cut_off(); }),
                               std::jthread([&] { workers.upload_until_cut_off(); }),
                               std::jthread([&] { workers.send_saves_until_cut_off(); })};
      eventually([&] { return !workers.acknowledged().empty(); });
      workers.save();
      std::this_thread::sleep_for(Micros(random() % kLongestLifeMicros));
      daemon.stop(kSigKill);
    }
    outcome.acknowledged += static_cast<int>(workers.acknowledged().size());
    outcome.leftovers += static_cast<int>(daemon.files_in("incoming").size());
    daemon.start();
    if (!daemon.source_comes_to_say(R"("state":"ok")") || !workers.is_last_save_stored()) {
      outcome.faults.push_back("save lost: " + std::to_string(workers.saves));
    }
    const Json sent = daemon.get_json("/api/v1/charts?series=sent")["charts"];
    if (workers.sent_saves > 0 &&
        (sent.empty() || sent[0]["revision"] < workers.sent_saves.load())) {
      outcome.faults.emplace_back("a sent save is lost");
    }
    audit_charts(daemon, workers.acknowledged(), outcome.faults);
    // A pruned revision's parts stay for as long as a background job reads them.
    eventually([&] { return stray_files(daemon).empty(); }, std::chrono::seconds(10));
    outcome.faults = outcome.faults + stray_files(daemon);
    workers.forget_acknowledged();
  }
  return outcome;
}

CrashOutcome kill_during_migration(int kills, std::uint64_t seed) {
  const TempDir temp;
  const fs::path data = temp / "data";
  const auto restore = [&] {
    fs::remove_all(data);
    fs::copy(source_path("tests/data-folders/format-1"), data, fs::copy_options::recursive);
  };
  restore();
  const LocalTime began = local_now();
  std::optional<Daemon> undisturbed(std::in_place, Words{"--data-dir", data});
  const Micros start_up = local_now() - began;
  const std::string expected = all_served_by(*undisturbed);
  undisturbed.reset();

  std::mt19937_64 random(seed);
  CrashOutcome outcome;
  for (; kills > 0; --kills) {
    restore();
    Process starting({program_path("chartd"), "--data-dir", data, "--port", "0", "--bind",
                      "127.0.0.1", "--no-mdns"});
    // The log appears as the catalogue is opened.
    const auto has_begun = [&] { return fs::exists(data / "catalogue.sqlite3-wal"); };
    while (!has_begun() && starting.is_running()) std::this_thread::yield();
    std::this_thread::sleep_for(Micros(random() % (start_up.count() / 4)));
    starting.signal(kSigKill);
    starting.wait();
    constexpr std::size_t kLastByteOfFormat = 63;
    if (read_bytes(data / "catalogue.sqlite3").at(kLastByteOfFormat) == 1) ++outcome.leftovers;
    if (all_served_by(Daemon({"--data-dir", data})) != expected)
      outcome.faults.emplace_back("changed");
  }
  return outcome;
}

}  // namespace chartd::test
