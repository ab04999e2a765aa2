#include <gmock/gmock.h>

#include <mutex>
#include <thread>

#include "common/base/sha256.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/raw_socket.hpp"
#include "tests/harness/sample_package.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

void save(const fs::path& folder, const Sample& sample) { sample.write_folder(folder); }

TEST(Watch, PublishesEachGoodSaveAndOutlivesBrokenOnesAndALostFolder) {
  const TempDir root;
  const fs::path folder = root / "谱面";
  save(folder, {.more_files = {{"AutoSave_1.json", "{"}, {"notes.txt", "to do"}}});
  Daemon daemon({"--watch", folder});
  ASSERT_TRUE(daemon.comes_to_serve("Sample", 4));
  const Json first = daemon.get_json("/api/v1/charts/current");
  EXPECT_EQ(first["files"].size(), 3);

  write_bytes(folder / "chart.json", Sample{.notes = 5}.chart().substr(0, 900));
  ASSERT_TRUE(daemon.source_comes_to_say("chart-syntax"));
  EXPECT_EQ(first["id"], daemon.current_id());
  EXPECT_TRUE(eventually(
      [&] { return daemon.process().errors().find("chart-syntax") != std::string::npos; }));
  write_bytes(folder / "chart.json", Sample{.notes = 5}.chart());
  ASSERT_TRUE(daemon.comes_to_serve("Sample", 5));
  EXPECT_EQ(daemon.get_json("/api/v1/charts/current")["music"], first["music"]);

  fs::rename(folder, root / "away");
  ASSERT_TRUE(daemon.source_comes_to_say("No chart folder"));
  write_bytes(root / "away/chart.json", Sample{.notes = 6}.chart());
  fs::rename(root / "away", folder);
  ASSERT_TRUE(daemon.comes_to_serve("Sample", 6));
  EXPECT_EQ(daemon.get_json("/api/v1/charts/current")["revision"], 3);
}

TEST(Watch, ChartctlFeedsAServerThatComesAndGoes) {
  const TempDir resources;
  save(resources / "1", {.name = "One"});
  Daemon daemon;
  Process watcher({program_path("chartctl"), "--server", daemon.url(), "watch", resources.path()});
  ASSERT_TRUE(daemon.comes_to_serve("One", 4));
  daemon.stop(kSigTerm);
  save(resources / "2", {.name = "Two"});
  ASSERT_TRUE(eventually([&] { return watcher.errors().find("No answer") != std::string::npos; }));
  daemon.start();
  ASSERT_TRUE(daemon.comes_to_serve("Two", 4));
  EXPECT_EQ(daemon.get_json("/api/v1/charts/current")["source"], "watch");
  watcher.signal(kSigInt);
  EXPECT_EQ(watcher.wait(), 0);
}

TEST(Pack, TheSameFilesGiveTheSameBytesAndDiffShowsAnEdit) {
  const TempDir root;
  const auto chartctl = [](const Words& words) {
    return run(Words{program_path("chartctl")} + words);
  };
  save(root / "a", {});
  save(root / "b", {.more_files = {{"AutoSave_9.json", Sample{.notes = 9}.chart()}}});
  fs::last_write_time(root / "b/chart.json",
                      fs::file_time_type::clock::now() - std::chrono::hours(99));
  ASSERT_EQ(chartctl({"pack", root / "a", "-o", root / "a.pez"}).status, 0);
  EXPECT_THAT(chartctl({"pack", root / "b", "-o", root / "b.pez"}).output,
              HasSubstr("Left out AutoSave_9.json"));
  EXPECT_EQ(read_bytes(root / "a.pez"), read_bytes(root / "b.pez"));

  save(root / "a", {.notes = 5, .first_x = 700});
  EXPECT_THAT(chartctl({"diff", root / "b.pez", root / "a"}).output,
              AllOf(HasSubstr("~  note  line 0, beat 2:0/1  positionX 0 → 700"),
                    HasSubstr("+  note  line 0, beat 6:0/1"), HasSubstr("new  note-x-large"),
                    HasSubstr("1 added, 0 removed, 1 changed")));
  write_bytes(root / "a/chart.json", "{");
  EXPECT_EQ(chartctl({"pack", root / "a", "-o", root / "a.pez"}).status, 1);
  EXPECT_EQ(read_bytes(root / "a.pez"), read_bytes(root / "b.pez"));
}

/// As little of a server as RPE's may be: no ETag, no HEAD and, unless it cuts short, no length.
class RpeStandIn {
 public:
  std::string url() const { return "http://127.0.0.1:" + std::to_string(socket_.port()); }

  /// Returns once a request has been dealt with in the new way, and the next has come.
  void serve(const std::string& reply) {
    std::unique_lock lock(mutex_);
    reply_ = reply;
    const int before = requests_;
    lock.unlock();
    EXPECT_TRUE(eventually([&] { return requests_ >= before + 2; }));
  }

 private:
  ListeningSocket socket_;
  std::mutex mutex_;
  std::string reply_;
  std::atomic<int> requests_ = 0;
  std::jthread thread_{[this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      auto client = socket_.accept();
      if (!client || !client->read_through("\r\n\r\n").starts_with("GET /test.pez ")) continue;
      const std::lock_guard lock(mutex_);
      client->send(reply_);
      ++requests_;
    }
  }};
};

TEST(Follow, TakesEachNewPackageFromAServerThatCutsShortAndGoesAway) {
  auto rpe = std::make_unique<RpeStandIn>();
  Daemon daemon({"--follow", rpe->url()});
  const std::string head = "HTTP/1.0 200 OK\r\n\r\n";
  const std::string first = Sample().package(), second = Sample{.notes = 5}.package();
  rpe->serve(head + first);
  EXPECT_EQ(daemon.current_id(), sha256_hex(first));
  rpe->serve(head + second.substr(0, 500));
  EXPECT_TRUE(daemon.source_comes_to_say("package-unreadable"));
  EXPECT_THAT(daemon.call("GET", "/api/v1/sources?lang=zh").body, HasSubstr("未发布"));
  EXPECT_THAT(daemon.call("GET", "/metrics").body, HasSubstr("validation_seconds_count 2\n"))
      << "a refused package is checked once, for both languages";
  rpe->serve("HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n" + second);
  EXPECT_TRUE(daemon.source_comes_to_say("cut short"));
  EXPECT_EQ(daemon.current_id(), sha256_hex(first));
  rpe->serve(head + second);
  EXPECT_EQ(daemon.current_id(), sha256_hex(second));

  daemon.client().make_current(sha256_hex(first));
  rpe->serve(head + second);
  EXPECT_EQ(daemon.current_id(), sha256_hex(first));
  EXPECT_EQ(daemon.call("GET", "/api/v1/charts/" + sha256_hex(second) + "/package.pez").body,
            second);

  daemon.client().remove(sha256_hex(second));
  daemon.stop(kSigKill);
  daemon.start();
  EXPECT_TRUE(daemon.source_comes_to_say("taken already"));
  EXPECT_EQ(daemon.client().charts().charts.size(), 1);
  rpe.reset();
  EXPECT_TRUE(daemon.source_comes_to_say("Waiting for RPE"));
}

TEST(Follow, ACheckEndsAtTheTimeLimitAsOneOfChartctlWatchDoes) {
  const Files slow = sample_files(slow_chart());
  RpeStandIn rpe;
  const Daemon daemon({"--follow", rpe.url(), "--validation-timeout-seconds", "0.001"});
  rpe.serve("HTTP/1.0 200 OK\r\n\r\n" + zip_of(slow));
  EXPECT_TRUE(daemon.source_comes_to_say("validation_timeout_seconds"));

  const TempDir folder;
  for (const auto& [name, bytes] : slow) write_bytes(folder / name, bytes);
  Process watcher({program_path("chartctl"), "--server", daemon.url(), "watch", folder.path()},
                  {"CHARTD_VALIDATION_TIMEOUT_SECONDS=0.001"});
  EXPECT_TRUE(eventually([&] {
    return (watcher.output() + watcher.errors()).find("validation_timeout_seconds") !=
           std::string::npos;
  }));
  EXPECT_THAT(daemon.client().charts().charts, testing::IsEmpty());
}

TEST(Follow, MovesToPort8081IfRpeIsOnThisMachine) {
  const Words isolated{"unshare", "-rn"};
  if (run(isolated + Words{"true"}).status != 0) GTEST_SKIP() << "no network namespace is allowed";
  Process daemon(isolated + Words{program_path("chartd"), "--no-mdns", "--follow",
                                  "http://localhost:8080/test.pez"});
  EXPECT_TRUE(eventually(
      [&] { return daemon.output().find("listening on port 8081") != std::string::npos; }));
  EXPECT_THAT(daemon.output(), HasSubstr("RPE is on this machine"));
}

TEST(Revisions, WatchedOnesArePrunedUnlessTheyMatter) {
  const Daemon daemon({"--keep-revisions", "2"});
  int notes = 0;
  const auto publish = [&](const char* query = "?source=watch") {
    return daemon.upload(Sample{.notes = ++notes}.package(), query);
  };
  publish("");
  daemon.call("PATCH", "/api/v1/charts/" + publish(), R"({"pinned":true})");
  daemon.call("PUT", "/api/v1/rooms/side", dump({{"chart", publish()}}));
  daemon.call("POST", "/api/v1/charts/" + publish() + "/marks", R"({"mark":"m","position":1})");
  for (int i = 0; i < 4; ++i) {
    publish();
    daemon.call("PUT", "/api/v1/rooms/main");  // answered once the room has stored its new chart
  }
  std::vector<std::int64_t> kept;
  for (const auto& chart : daemon.client().charts().charts) kept.push_back(chart.revision);
  EXPECT_THAT(kept, ElementsAre(8, 7, 4, 3, 2, 1));
  EXPECT_EQ(daemon.files_in("packages").size(), 6);
}

TEST(Playtest, ThreeLatePlayersShowTheHardNotesAndTheOffsetAlsoAfterAKill) {
  Daemon daemon;
  const std::string path = "/api/v1/charts/" + daemon.upload(Sample{.notes = 30}.package());
  for (int player = 0; player < 3; ++player) {
    Json notes = Json::array();
    for (int note = 0; note < 30; ++note) {
      const bool is_missed = note == 7 || note == 20 || note == player;
      notes.push_back(
          {{"line", 0},
           {"note", note},
           {"grade", is_missed ? "miss" : "perfect"},
           {"rate", 1},
           {"error_ms", is_missed ? Json() : Json(30 + (note * 7 + player) % 25 - 12)}});
    }
    const std::string name = "玩家 " + std::to_string(player);
    const std::string body = dump({{"run", name}, {"player", name}, {"notes", notes}});
    EXPECT_EQ(daemon.call("POST", path + "/results", body).body, "{\"added\":30}\n");
    EXPECT_EQ(daemon.call("POST", path + "/results", body).body, "{\"added\":0}\n");
  }
  EXPECT_EQ(
      verdict(daemon.call(
          "POST", path + "/results",
          R"({"run":"x","notes":[{"line":0,"note":0,"grade":"good"},{"line":0,"note":30,"grade":"good"}]})")),
      "400 note-not-found");
  daemon.call("POST", path + "/marks", R"({"mark":"m","player":"@a","position":4.6})");
  daemon.call("POST", path + "/marks",
              R"({"mark":"m","position":9,"comment":"=1+1,\"看不清\";+2"})");
  daemon.stop(kSigKill);
  daemon.start();

  const Json summary = daemon.get_json(path + "/playtest");
  EXPECT_EQ(summary["results"], 90);
  EXPECT_EQ(summary["hardest"][0]["beat"], "9:0/1");
  EXPECT_EQ(summary["hardest"][1]["note"], 20);
  EXPECT_EQ(summary["hardest"][2]["misses"], 1);
  EXPECT_EQ(summary["heat_map"]["bins"][4], Json::parse(R"({"start":4,"attempts":6,"misses":3})"));
  EXPECT_NEAR(summary["suggested_offset"]["change_ms"], 30, 5);

  const TempDir folder;
  EXPECT_THAT(daemon.chartctl({"playtest", "-o", folder / "r.csv"}).output,
              HasSubstr("All players hit late"));
  EXPECT_THAT(
      read_bytes(folder / "r.csv"),
      AllOf(testing::StartsWith("\xEF\xBB\xBFkind,player,"), HasSubstr("\r\nresult,\"玩家 0\","),
            HasSubstr(R"(mark,"'@a",,,,,"9:1/4",4.6,,,,"'=1+1,""看不清"";'+2",)")));
}

TEST(Doctor, TellsAHealthyServerFromAnAbsentOne) {
  const Daemon daemon;
  const Outcome healthy = daemon.chartctl({"doctor", "--data-dir", daemon.data_dir()});
  EXPECT_EQ(healthy.status, 0);
  EXPECT_THAT(healthy.output, AllOf(HasSubstr("takes you for the host"),
                                    HasSubstr("No address that a phone"), HasSubstr(" free.")));
  const Outcome absent = run(
      {program_path("chartctl"), "doctor", "--server", "127.0.0.1:" + std::to_string(free_port())});
  EXPECT_EQ(absent.status, 1);
  EXPECT_THAT(absent.output, HasSubstr("Is chartd running"));
}

TEST(Doctor, TakesAPublicAddressAsTheWayIntoWsl) {
  const Daemon daemon({"--public-url", "http://charts.test:8080"});
  const Outcome outcome = run({"env", "WSL_DISTRO_NAME=Debian", program_path("chartctl"), "doctor",
                               "--server", daemon.url(), "--data-dir", daemon.data_dir()});
  EXPECT_THAT(outcome.output, testing::ContainsRegex("ok +addresses +http://charts.test:8080/"));
}

}  // namespace
}  // namespace chartd::test
