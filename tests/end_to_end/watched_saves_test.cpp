#include <gmock/gmock.h>

#include "common/base/sha256.hpp"
#include "server/library/database.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

struct WatchedSaves : testing::Test {
  /// Returns the id.
  std::string save(int notes) {
    write_bytes(folder / "chart.json", Sample{.notes = notes}.chart());
    EXPECT_TRUE(daemon.comes_to_serve("Sample", notes));
    return daemon.current_id();
  }

  const Sample sample{.music_seconds = 600};
  const TempDir root;
  const fs::path folder = root / "chart";
  Daemon daemon{{"--watch", folder}};
  const std::string first = [this] {
    sample.write_folder(root / "new");
    fs::rename(root / "new", folder);
    return save(4);
  }();
};

TEST_F(WatchedSaves, RevisionsShareTheirFilesAndEachIsARealZip) {
  const std::uintmax_t before = daemon.package_bytes();
  const std::string second = save(5);
  EXPECT_LT(daemon.package_bytes() - before, 4000);
  EXPECT_THAT(daemon.call("GET", "/metrics").body,
              testing::HasSubstr("validation_seconds_count 2\n"));

  const std::string zip = daemon.call("GET", "/test.pez").body;
  EXPECT_EQ(sha256_hex(zip), second);
  for (const std::size_t start : {std::size_t{1}, std::size_t{500}, zip.size() - 3000}) {
    const std::string range = fmt::format("bytes={}-{}", start, start + 2900);
    EXPECT_EQ(daemon.call("GET", "/test.pez", "", {{"Range", range}}).body,
              zip.substr(start, 2901));
  }
  const std::string path = "/api/v1/charts/" + first;
  for (const ZipEntry& file : sample.files()) {
    EXPECT_EQ(daemon.call("GET", path + "/files/" + file.name).body, file.bytes);
  }
  for (const std::string& derived : {"/phira.pez"s, "/report?strict=1"s, "/diff?from=" + second}) {
    EXPECT_EQ(verdict(daemon.call("GET", path + derived)), "200") << derived;
  }

  daemon.client().remove(first);
  EXPECT_EQ(daemon.call("GET", "/test.pez").body, zip);
  daemon.client().remove(second);
  // The background check may still be reading a part.
  EXPECT_TRUE(eventually([&] { return daemon.files_in("parts").empty(); }));
  EXPECT_EQ(daemon.package_bytes(), 0);
}

TEST_F(WatchedSaves, ThoseThatChartctlSendsShareTheirFilesToo) {
  const auto send = [&](const std::string& ending) {
    sample.write_padded(root / "sent.pez", 500'000);
    const std::string package = read_bytes(root / "sent.pez") + ending;
    daemon.upload(package, "?source=watch");
    EXPECT_EQ(daemon.call("GET", "/test.pez").body, package);
    return daemon.package_bytes();
  };
  const std::uintmax_t before = send("1");
  EXPECT_LT(send("2") - before, 4000);
}

TEST_F(WatchedSaves, OnlyARealSaveOverridesTheHostsChoice) {
  save(5);
  daemon.client().make_current(first);
  daemon.stop(kSigKill);
  daemon.start();
  EXPECT_TRUE(daemon.source_comes_to_say("Nothing new"));
  write_bytes(folder / "Thumbs.db", "x");
  write_bytes(folder / "notes.txt", "x");
  fs::rename(folder, root / "away");
  EXPECT_TRUE(daemon.source_comes_to_say("No chart folder"));
  fs::rename(root / "away", folder);
  EXPECT_TRUE(daemon.source_comes_to_say("Nothing new"));
  EXPECT_EQ(daemon.current_id(), first);

  daemon.stop(kSigTerm);
  write_bytes(folder / "chart.json", Sample{.notes = 6}.chart());
  daemon.start();
  EXPECT_TRUE(daemon.comes_to_serve("Sample", 6));
}

TEST_F(WatchedSaves, ADeletedRevisionStaysDeleted) {
  const std::string second = save(5);
  const fs::path skeleton = daemon.data_dir() / "packages" / (second + ".skeleton");
  const std::string bytes = read_bytes(skeleton);
  daemon.client().remove(second);
  daemon.stop(kSigKill);
  // This is what a crash in the middle of the removal leaves.
  write_bytes(skeleton, bytes);
  server::Database(daemon.data_dir() / "catalogue.sqlite3")
      .run("INSERT INTO removed_charts VALUES (?)", second);
  daemon.start();
  EXPECT_TRUE(daemon.source_comes_to_say("Nothing new"));
  EXPECT_THAT(daemon.files_in("packages"), testing::ElementsAre(first + ".skeleton"));
  EXPECT_EQ(daemon.client().charts().charts.size(), 1);
  EXPECT_FALSE(fs::exists(daemon.data_dir() / "damaged"));
}

TEST_F(WatchedSaves, TheFolderMendsAPartThatIsDamaged) {
  const std::string music = sample.files().back().bytes;
  daemon.stop(kSigTerm);
  write_bytes(daemon.data_dir() / "parts" / sha256_hex(music), std::string(music.size(), '?'));
  const Outcome outcome = daemon.verify_store();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output, testing::HasSubstr("damaged " + first));
  daemon.start();
  EXPECT_TRUE(daemon.source_comes_to_say("Nothing new"));
  EXPECT_EQ(sha256_hex(daemon.call("GET", "/test.pez").body), first);
}

TEST(Watch, APackagePastTheUploadLimitIsRefusedAndLeavesNothing) {
  const TempDir folder;
  Sample().write_folder(folder.path());
  const Daemon daemon({"--watch", folder.path(), "--max-upload-bytes", "50000"});
  EXPECT_TRUE(daemon.source_comes_to_say("max_upload_bytes"));
  EXPECT_EQ(daemon.package_bytes(), 0);
}

TEST(Watch, AfterAnUpgradeAFolderThatWasDeliveredIsNoSave) {
  const TempDir root;
  Daemon daemon({"--watch", root / "chart"});
  daemon.upload(Sample().package(), "?source=watch");
  const std::string picked = daemon.upload(Sample{.name = "Picked"}.package());
  daemon.stop(kSigTerm);
  Sample().write_folder(root / "chart");
  daemon.start();
  EXPECT_TRUE(daemon.source_comes_to_say("Nothing new"));
  EXPECT_EQ(daemon.current_id(), picked);
  EXPECT_EQ(daemon.client().charts().charts.size(), 2);
}

}  // namespace
}  // namespace chartd::test
