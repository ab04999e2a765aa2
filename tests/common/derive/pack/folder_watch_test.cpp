#include "common/derive/pack/folder_watch.hpp"

#include <gtest/gtest.h>

#include "tests/support/paths.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

struct Watching : testing::Test {
  /// Each write is dated a minute after the last, whatever the file system's clock can tell apart.
  void write(const std::string& name) {
    test::write_bytes(root / name, "x");
    fs::last_write_time(root / name, written += 1min);
  }
  /// The folder's name, with "again" for a second look; empty for no save.
  std::string poll_after(Micros wait) {
    const auto save = watch.poll(now += wait);
    if (!save) return {};
    return fs::relative(save->folder, root.path()).string() + (save->is_recheck ? " again" : "");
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

TEST_F(Watching, ASaveCountsOnceItHasSettledAndIsLookedAtOnceMore) {
  write("info.txt");
  write("chart.json");
  EXPECT_EQ(poll_after(0ms), "");
  write("chart.json");
  EXPECT_EQ(poll_after(100ms), "");
  EXPECT_EQ(poll_after(79ms), "");
  EXPECT_EQ(poll_after(1ms), ".");
  EXPECT_EQ(poll_after(1s), "");
  EXPECT_EQ(poll_after(2s), ". again");
  EXPECT_EQ(poll_after(1h), "");
}

TEST_F(Watching, TexturesInSubfoldersCountAndAutosavesDoNot) {
  write("chart.json");
  write("backup/old.json");
  EXPECT_EQ(settle(), ".");
  write("AutoSave_12.json");
  EXPECT_EQ(settle(), "");
  write("textures/a.png");
  EXPECT_EQ(settle(), ".");
}

TEST_F(Watching, InResourcesTheChartSavedLastWins) {
  write("settings.json");
  for (const char* name : {"1/info.txt", "3/info.txt", "2/info.txt", "fonts/a.ttf"}) write(name);
  EXPECT_EQ(settle(), "2");
  write("1/1.json");
  EXPECT_EQ(settle(), "1");
  fs::remove_all(root / "1");
  EXPECT_EQ(poll_after(1h), "");
}

}  // namespace
}  // namespace chartd
