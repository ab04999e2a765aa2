#include <gmock/gmock.h>

#include <thread>

#include "common/base/byte_stream.hpp"
#include "common/base/sha256.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/playtest_results.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

fs::path package_path(const Daemon& daemon, const std::string& id) {
  return daemon.data_dir() / "packages" / (id + ".pez");
}

TEST(Damage, ALostCatalogueIsRebuiltFromThePackagesWhateverTheLimitsAreNow) {
  const TempDir data;
  Daemon daemon({"--data-dir", data.path()});
  const std::string uploaded = daemon.upload(Sample().package());
  const std::string watched = daemon.upload(Sample{.name = "Saved"}.package(), "?source=watch");
  daemon.stop(kSigTerm);
  fs::remove(data / "catalogue.sqlite3");
  write_bytes(data / ("packages/" + std::string(64, 'a') + ".pez"), "half");

  const Daemon strict(
      {"--data-dir", data.path(), "--max-notes", "1", "--max-upload-bytes", "1024"});
  EXPECT_EQ(strict.client().chart(uploaded).name, "Sample");
  EXPECT_EQ(sha256_hex(strict.call("GET", "/api/v1/charts/" + watched + "/package.pez").body),
            watched);
  EXPECT_EQ(std::distance(fs::directory_iterator(data / "packages"), {}), 2);
  EXPECT_EQ(std::distance(fs::directory_iterator(data / "damaged"), {}), 1);
}

TEST(Damage, VerifyingNamesADamagedPackageAndAnUploadMendsIt) {
  Daemon daemon;
  const std::string package = Sample().package();
  const std::string id = daemon.upload(package);
  daemon.upload(Sample{.name = "Other"}.package());
  daemon.stop(kSigTerm);
  write_bytes(package_path(daemon, id), package.substr(0, package.size() - 1) + "x");
  const Outcome outcome = daemon.verify_store();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output,
              AllOf(HasSubstr("damaged " + id), HasSubstr("2 packages checked, 1 damaged")));
  daemon.start();
  EXPECT_THROW(daemon.client().download(id, daemon.data_dir() / "copy"), client::Error);
  daemon.upload(package);
  daemon.stop(kSigTerm);
  EXPECT_EQ(daemon.verify_store().status, 0);
}

TEST(Damage, AFileIsTakenFromAnyPackageThatStillHasIt) {
  const Daemon daemon;
  std::vector<std::string> ids;
  for (int notes = 1; notes <= 4; ++notes)
    ids.push_back(daemon.upload(Sample{.notes = notes}.package()));
  daemon.client().make_current(ids[1]);
  fs::remove(package_path(daemon, ids[0]));
  fs::resize_file(package_path(daemon, ids[2]), 500);
  std::string rotten = read_bytes(package_path(daemon, ids[3]));
  rotten[rotten.find("PK\1\2") - 20] ^= 1;  // in the music, which comes last
  write_bytes(package_path(daemon, ids[3]), rotten);

  const std::string music = Sample().files().back().bytes;
  EXPECT_EQ(daemon.call("GET", "/api/v1/blobs/" + sha256_hex(music)).body, music);
  const auto download = [&](const std::string& id) {
    return verdict(daemon.call("GET", "/api/v1/charts/" + id + "/package.pez"));
  };
  EXPECT_EQ(download(ids[0]), "404 package-missing");
  EXPECT_EQ(download(ids[2]), "422 package-unreadable");
}

TEST(Damage, FoldersThatAreDeletedUnderTheServerComeBack) {
  const Daemon daemon;
  for (const char* query : {"", "?source=watch"}) {
    for (const char* name : {"incoming", "derived", "packages", "parts"}) {
      std::error_code still_written_to;
      fs::remove_all(daemon.data_dir() / name, still_written_to);
    }
    const std::string id = daemon.upload(Sample{.name = query}.package(), query);
    EXPECT_EQ(sha256_hex(daemon.call("GET", "/test.pez").body), id);
    EXPECT_EQ(daemon.call("GET", "/app/tables/" + id).status, 200);
  }
}

TEST(Damage, AReadThatADeleteOvertakesGets404) {
  const Daemon daemon;
  for (int round = 1; round <= 10; ++round) {
    const std::string id =
        daemon.upload(Sample{.notes = round}.package(), round % 2 == 0 ? "" : "?source=watch");
    std::vector<std::jthread> readers;
    for (const char* part :
         {"/package.pez", "/files/chart.json", "/report?strict=1", "/phira.pez"}) {
      readers.emplace_back([&, part] {
        int status = 200;
        while (status == 200) status = daemon.call("GET", "/api/v1/charts/" + id + part).status;
        EXPECT_EQ(status, 404) << part;
      });
    }
    daemon.client().remove(id);
  }
}

/// A stopped server with two revisions, of which the first is pinned, current and played.
struct DamagedCatalogue : testing::Test {
  DamagedCatalogue() {
    daemon.upload(Sample{.notes = 501}.package());
    daemon.client().make_current(first);
    daemon.call("PATCH", "/api/v1/charts/current", R"({"pinned":true})");
    post_runs(daemon, first, 10, 500);
    daemon.stop(kSigTerm);
  }

  void replace_and_rebuild(const std::string& damaged) {
    write_bytes(catalogue, damaged);
    const Outcome outcome = daemon.verify_store();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.output, AllOf(HasSubstr("catalogue.sqlite3 is damaged"),
                                      HasSubstr("2 packages checked, 0 damaged")))
        << outcome.errors;
    EXPECT_EQ(read_bytes(daemon.data_dir() / "damaged/catalogue.sqlite3"), damaged);
    EXPECT_EQ(daemon.verify_store().status, 0);
    daemon.start();
    EXPECT_EQ(daemon.client().charts().charts.size(), 2);
  }
  /// Overwrites the last page of that kind that holds results, and gives how many it held.
  int lose_page_of_results(char kind) {
    std::string bytes = read_bytes(catalogue);
    std::size_t start = bytes.size() - kPageBytes;
    while (bytes.at(start) != kind || bytes.find("Player 1", start) >= start + kPageBytes)
      start -= kPageBytes;
    const auto rows = static_cast<int>(big_endian(bytes, start + kCellCountOffset, 2));
    replace_and_rebuild(bytes.replace(start, kPageBytes, kPageBytes, '?'));
    return rows;
  }
  void expect_history_and_lost_results(const testing::Matcher<int>& lost) const {
    EXPECT_EQ(daemon.current_id(), first);
    EXPECT_EQ(daemon.get_json("/api/v1/charts/current")["pinned"], true);
    EXPECT_THAT(5000 - daemon.get_json("/api/v1/charts/current/playtest").value("results", 0),
                lost);
    const std::string third = daemon.upload(Sample{.notes = 502}.package());
    EXPECT_EQ(daemon.client().chart(third).revision, 3);
  }

  static constexpr std::size_t kPageBytes = 4096;
  // The first byte of a page of a table WITHOUT ROWID, in SQLite's file format.
  static constexpr char kInteriorPage = 0x02;
  static constexpr char kLeafPage = 0x0a;
  static constexpr std::size_t kCellCountOffset = 3;
  static constexpr int kMostResultsOfALeaf = 40;
  Daemon daemon;
  const std::string first = daemon.upload(Sample{.notes = 500}.package());
  const fs::path catalogue = daemon.data_dir() / "catalogue.sqlite3";
};

TEST_F(DamagedCatalogue, OneBadPageCostsOnlyItsRows) {
  expect_history_and_lost_results(lose_page_of_results(kLeafPage));
}

TEST_F(DamagedCatalogue, ABadInteriorPageAlsoCostsTheLeavesUnderIt) {
  const int rows = lose_page_of_results(kInteriorPage);
  const int leaves = rows + 1;
  expect_history_and_lost_results(
      AllOf(testing::Gt(rows), testing::Le(rows + leaves * kMostResultsOfALeaf)));
}

TEST_F(DamagedCatalogue, OneThatIsCutShortKeepsItsHistory) {
  const std::string bytes = read_bytes(catalogue);
  replace_and_rebuild(bytes.substr(0, bytes.size() - kPageBytes));
  expect_history_and_lost_results(AllOf(testing::Gt(0), testing::Le(kMostResultsOfALeaf)));
}

TEST_F(DamagedCatalogue, OneThatIsNoDatabaseIsNamedAtTheStart) {
  const std::string garbage(10 * kPageBytes, '?');
  write_bytes(catalogue, garbage);
  const Outcome start =
      run({program_path("chartd"), "--data-dir", daemon.data_dir(), "--port", "0"});
  EXPECT_EQ(start.status, 1);
  EXPECT_THAT(start.errors, AllOf(HasSubstr("catalogue.sqlite3"), HasSubstr("--verify-store")));
  replace_and_rebuild(garbage);
  EXPECT_THAT(daemon.files_in("damaged"), ElementsAre("catalogue.sqlite3"));
}

}  // namespace
}  // namespace chartd::test
