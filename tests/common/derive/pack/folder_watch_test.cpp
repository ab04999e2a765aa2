#include "common/derive/pack/folder_watch.hpp"

#include <gmock/gmock.h>

#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

struct Watching : testing::Test {
  /// Each write is dated a minute after the last, whatever the file system's clock can tell apart.
  void write(const std::string& name, const std::string& bytes = "x") {
    test::write_bytes(root / name, bytes);
    fs::last_write_time(root / name, written += 1min);
  }
  /// Accepts the save, and gives its folder's name. Empty for no save.
  std::string poll_after(Micros wait) {
    watch.poll(now += wait, written);
    const auto save = watch.next_save(now);
    return save && watch.accept(*save, now) ? save->folder : "";
  }
  std::string settle() {
    EXPECT_EQ(poll_after(1ms), "");
    return poll_after(FolderWatch::kSettleTime);
  }

  test::TempDir root;
  FolderWatch watch{root.path()};
  fs::file_time_type written = fs::file_time_type::clock::now();
  LocalTime now{};
};

TEST_F(Watching, ASaveCountsOnceItHasSettled) {
  write("info.txt");
  write("chart.json");
  EXPECT_EQ(settle(), ".");
  write("chart.json");
  EXPECT_EQ(poll_after(1s), "");
  write("chart.json");
  EXPECT_EQ(poll_after(100ms), "");
  EXPECT_EQ(poll_after(79ms), "");
  EXPECT_EQ(poll_after(1ms), ".");
  EXPECT_EQ(poll_after(1h), "");
}

TEST_F(Watching, TexturesInSubfoldersCountAndAutosavesAndLitterDoNot) {
  write("chart.json");
  write("backup/old.json");
  EXPECT_EQ(settle(), ".");
  for (const char* name : {"AutoSave_12.json", "Thumbs.db", "desktop.ini", ".DS_Store"})
    write(name);
  EXPECT_EQ(settle(), "");
  write("textures/a.png");
  EXPECT_EQ(settle(), ".");
  fs::remove(root / "textures/a.png");
  EXPECT_EQ(settle(), ".");
}

TEST_F(Watching, InResourcesTheChartSavedLastWinsAndOneThatReturnsIsNoSave) {
  write("settings.json");
  for (const char* name : {"1/info.txt", "3/info.txt", "2/info.txt", "fonts/a.ttf"}) write(name);
  EXPECT_EQ(settle(), "2");
  write("1/1.json");
  EXPECT_EQ(settle(), "1");
  const test::TempDir elsewhere;
  fs::rename(root / "3", elsewhere / "3");
  EXPECT_EQ(poll_after(1h), "");
  fs::rename(elsewhere / "3", root / "3");
  EXPECT_EQ(settle(), "");
}

TEST_F(Watching, ALaterWatchFindsOnlyWhatWasSavedMeanwhile) {
  for (const char* name : {"1/info.txt", "2/info.txt"}) write(name);
  EXPECT_EQ(settle(), "2");
  const FolderWatch::NewestWrites known = watch.newest_writes();
  watch = FolderWatch(root.path(), known);
  EXPECT_EQ(settle(), "");
  write("1/info.txt");
  watch = FolderWatch(root.path(), known);
  EXPECT_EQ(settle(), "1");
}

TEST_F(Watching, ANeededFileHoldsUpASaveForAsLongAsItsEndingCallsFor) {
  write("info.txt");
  EXPECT_EQ(settle(), ".");
  watch.set_roles(".", {"info.txt", "song"}, {});
  const std::string wav = test::wav_bytes(1);
  for (const auto& [bytes, wait] :
       {std::pair{wav.substr(0, 5000), FolderWatch::kCutShortSettleTime},
        {test::mp3_bytes(20), FolderWatch::kUnknownEndingSettleTime}}) {
    write("song", bytes);
    write("info.txt");
    EXPECT_EQ(poll_after(1ms), "");
    EXPECT_EQ(poll_after(wait - 1ms), "");
    EXPECT_EQ(watch.awaited_file(now), "song");
    EXPECT_EQ(poll_after(1ms), ".");
    EXPECT_EQ(watch.awaited_file(now), "");
  }
}

TEST_F(Watching, AFileThatKeepsGrowingHoldsUpNothingUnlessItIsNeeded) {
  write("info.txt");
  write("recording", "1");
  EXPECT_EQ(settle(), ".");
  write("info.txt");
  for (const char* expected : {"", "."}) {
    write("recording", "12");
    EXPECT_EQ(poll_after(FolderWatch::kSettleTime), expected);
  }
  watch.set_roles(".", {"info.txt"}, {"recording"});
  EXPECT_EQ(poll_after(1h), "");
}

}  // namespace
}  // namespace chartd
