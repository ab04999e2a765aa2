#include <gmock/gmock.h>

#include "common/base/sha256.hpp"
#include "common/findings/limits.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/playtest_results.hpp"
#include "tests/harness/sample_package.hpp"
#include "tests/harness/small_disk.hpp"

namespace chartd::test {
namespace {

using testing::ElementsAre;

void expect_to_outlive_a_refused_upload(const Daemon& daemon, const std::string& refusal) {
  const TempDir folder;
  const std::string package = Sample().package();
  daemon.upload(package);
  Sample().write_padded(folder / "large.pez", 8 * kMiB);
  EXPECT_EQ(verdict(daemon.call("PUT", "/test.pez", read_bytes(folder / "large.pez"))), refusal);
  EXPECT_EQ(daemon.call("GET", "/test.pez").body, package);
  EXPECT_EQ(daemon.call("PUT", "/test.pez", Sample{.notes = 9}.package()).status, 201);
}

std::vector<std::int64_t> revisions_of(const Daemon& daemon) {
  std::vector<std::int64_t> revisions;
  for (const auto& chart : daemon.client().charts().charts) revisions.push_back(chart.revision);
  return revisions;
}

/// Its music, a WAV of about 100 KB, is another for each number.
void publish_with_own_music(const Daemon& daemon, const std::filesystem::path& folder, int number) {
  Sample{.notes = number, .music_seconds = 100 + number}.write_folder(folder);
  ASSERT_TRUE(daemon.comes_to_serve("Sample", number));
  daemon.call("PUT", "/api/v1/rooms/main");  // answered once the room has stored its new chart
}

TEST(Quota, AnUploadPastItGets507) {
  expect_to_outlive_a_refused_upload(Daemon({"--max-storage-bytes", "1MiB"}), "507 quota-exceeded");
}

TEST(Quota, OldAutomaticRevisionsMakeRoomButNotInVainOrForAGuest) {
  const TempDir folder;
  const Daemon daemon(
      {"--watch", folder / "chart", "--max-storage-bytes", "350000", "--open-uploads"});
  publish_with_own_music(daemon, folder / "chart", 1);
  daemon.call("PATCH", "/api/v1/charts/current", R"({"pinned":true})");
  for (int number = 2; number <= 5; ++number)
    publish_with_own_music(daemon, folder / "chart", number);
  EXPECT_THAT(revisions_of(daemon), ElementsAre(5, 4, 1));

  const auto upload = [&](std::uint64_t padding, const NamedValues& headers) {
    Sample{.name = "Other"}.write_padded(folder / "other.pez", padding);
    return verdict(daemon.call("PUT", "/test.pez", read_bytes(folder / "other.pez"), headers));
  };
  EXPECT_EQ(upload(200'000, {}), "507 quota-exceeded");
  EXPECT_EQ(upload(100'000, {{"X-Forwarded-For", "192.0.2.1"}}), "507 quota-exceeded");
  EXPECT_THAT(revisions_of(daemon), ElementsAre(5, 4, 1));
  EXPECT_EQ(upload(100'000, {}), "201");
  EXPECT_THAT(revisions_of(daemon), ElementsAre(1, 5, 1));
}

TEST(Quota, ASaveMayTakeThePlaceOfTheRevisionThatItReplaces) {
  const TempDir folder;
  const Daemon daemon({"--watch", folder.path(), "--max-storage-bytes", "150000"});
  for (int number = 1; number <= 2; ++number) publish_with_own_music(daemon, folder.path(), number);
  EXPECT_THAT(revisions_of(daemon), ElementsAre(2));
  EXPECT_EQ(daemon.get_json("/api/v1/rooms/main")["timeline"]["segments"].back()["chart"],
            daemon.current_id());
}

TEST(Quota, PlaytestRecordsCountAndOldRevisionsMakeRoomForThem) {
  const TempDir folder;
  const Daemon daemon({"--watch", folder.path(), "--max-storage-bytes", "330000"});
  for (int number = 50; number <= 51; ++number)
    publish_with_own_music(daemon, folder.path(), number);
  const auto post = [&](int run) {
    return verdict(daemon.call("POST", "/api/v1/charts/current/results",
                               results_of_run(std::to_string(run), 50)));
  };
  int runs = 0;
  while (runs < 100 && post(runs) == "200") ++runs;
  EXPECT_THAT(runs, testing::AllOf(testing::Gt(20), testing::Lt(30)));  // of 6.5 KB each
  EXPECT_EQ(post(runs), "507 quota-exceeded");
  EXPECT_EQ(post(0), "200") << "a run that is sent again takes no space";
  EXPECT_THAT(revisions_of(daemon), ElementsAre(2));
  EXPECT_EQ(daemon.get_json("/api/v1/charts/current/playtest")["results"], runs * 50);
}

TEST(FullDisk, AFileThatCannotGrowGives507) {
  const Daemon daemon({}, {}, {"prlimit", "--fsize=4000000"});
  expect_to_outlive_a_refused_upload(daemon, "507 disk-full");
  EXPECT_THAT(daemon.files_in("incoming"), testing::IsEmpty());
}

TEST(FullDisk, UploadsGet507WhereverItStrikes) {
  const SmallDisk disk(2);
  if (!disk.is_mounted()) GTEST_SKIP() << "no mount namespace is allowed";
  Daemon daemon({"--data-dir", disk.path()}, {}, disk.wrapper());
  expect_to_outlive_a_refused_upload(daemon, "507 disk-full");
  HttpReply reply;
  std::string served;
  for (int notes = 10; reply.status != 507; ++notes) {
    ASSERT_LT(notes, 200);
    const std::string package = Sample{.notes = notes}.package();
    reply = daemon.call("PUT", "/test.pez", package);
    ASSERT_THAT(reply.status, testing::AnyOf(201, 507)) << reply.body;
    if (reply.status == 201) served = package;
  }
  EXPECT_EQ(daemon.call("GET", "/test.pez").body, served);
  EXPECT_EQ(daemon.call("POST", "/api/v1/rooms/main/control", R"({"action":"play"})").status, 200);
  for (const auto& chart : daemon.client().charts().charts) daemon.client().remove(chart.id);
  EXPECT_EQ(daemon.call("PUT", "/test.pez", served).status, 201);
}

TEST(FullDisk, ChartdStartsPlaysAndRemovesAndOwnsUpToWhatItCannotWrite) {
  SmallDisk disk(16);
  if (!disk.is_mounted()) GTEST_SKIP() << "no mount namespace is allowed";
  Daemon daemon({"--data-dir", disk.path() / "data"}, {}, disk.wrapper());
  const std::string played = daemon.upload(Sample{.name = "Played", .notes = 1000}.package());
  post_runs(daemon, played, 30, 1000);  // several times what the reserve can log
  const Sample sample;
  const std::string id = daemon.upload(sample.package());
  daemon.call("PUT", "/api/v1/rooms/side");

  for (const int signal : {kSigTerm, kSigKill}) {
    daemon.stop(signal);
    disk.fill();
    daemon.start();
    disk.fill();
    EXPECT_EQ(daemon.call("GET", "/api/v1/charts/current/files/music.wav").body,
              sample.files().back().bytes);
    disk.fill();
    for (const char* path : {"/api/v1/charts/current/report", "/app/tables/current", "/test.pez"}) {
      EXPECT_EQ(verdict(daemon.call("GET", path)), "200") << path;
    }
  }

  // SQLite's log may have a little room left.
  std::string room;
  HttpReply reply;
  for (int number = 0; reply.status != 507; ++number) {
    ASSERT_LT(number, 20);
    disk.fill();
    reply = daemon.call("PUT", room = "/api/v1/rooms/new-" + std::to_string(number));
  }
  EXPECT_EQ(verdict(reply), "507 disk-full");
  EXPECT_EQ(daemon.call("GET", room).status, 404);
  EXPECT_EQ(daemon.call("DELETE", "/api/v1/rooms/side").status, 204);
  disk.fill();
  EXPECT_EQ(daemon.chartctl({"remove", played}).status, 0);
  disk.fill();
  EXPECT_EQ(daemon.chartctl({"remove", id}).status, 0);

  daemon.stop(kSigKill);
  daemon.start();
  EXPECT_THAT(revisions_of(daemon), testing::IsEmpty());
  EXPECT_EQ(daemon.call("GET", "/api/v1/rooms/side").status, 404);
}

}  // namespace
}  // namespace chartd::test
