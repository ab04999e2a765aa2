// chartd and other programs on the same files. The other program is played by plain Windows calls.

#include <gmock/gmock.h>

#include <chrono>
#include <thread>

#include "common/os/file.hpp"
#include "common/os/file_system.hpp"
#include "common/os/folder.hpp"
#include "common/os/windows/win32.hpp"
#include "common/package/archive.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;

os::OwnedHandle hold_exclusively(const fs::path& path) {
  os::Opened opened = os::open_once(path, {.access = GENERIC_READ, .sharing = 0});
  EXPECT_TRUE(opened.handle.is_open());
  return std::move(opened.handle);
}

/// Holds the file as a virus scanner does: alone, and briefly.
std::jthread hold_for_a_moment(const fs::path& path) {
  return std::jthread([held = hold_exclusively(path)]() mutable {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    held = os::OwnedHandle();
  });
}

struct HeldFile : testing::Test {
  HeldFile() {
    write_bytes(held, "held");
    write_bytes(other, "other");
  }

  TempDir folder;
  fs::path held = folder / "held.json";
  fs::path other = folder / "other.json";
};

TEST_F(HeldFile, IsReadOnceItIsFree) {
  const std::jthread scanner = hold_for_a_moment(held);
  EXPECT_EQ(os::read_file(held), "held");
}

TEST_F(HeldFile, IsRenamedOnceItIsFree) {
  const std::jthread scanner = hold_for_a_moment(held);
  os::rename_file(held, other);
  EXPECT_EQ(read_bytes(other), "held");
}

TEST_F(HeldFile, IsReplacedOnceItIsFree) {
  const std::jthread scanner = hold_for_a_moment(held);
  os::rename_file(other, held);
  EXPECT_EQ(read_bytes(held), "other");
}

TEST_F(HeldFile, IsRemovedOnceItIsFree) {
  const std::jthread scanner = hold_for_a_moment(held);
  os::remove_file(held);
  EXPECT_FALSE(fs::exists(held));
}

TEST_F(HeldFile, IsCalledBusyIfItStaysHeld) {
  const os::OwnedHandle editor = hold_exclusively(held);
  try {
    os::read_file(held);
    FAIL() << "it was read";
  } catch (const os::FileError& error) {
    EXPECT_EQ(error.code(), std::errc::device_or_resource_busy);
    EXPECT_EQ(error.path(), held);
  }
}

TEST_F(HeldFile, ThatChartdItselfReadsIsReplacedAndRemovedWithoutATrace) {
  const os::File first_reader = os::File::open(held);
  os::rename_file(other, held);
  const os::File second_reader = os::File::open(held);
  os::remove_file(held);
  EXPECT_THAT(os::list_folder(folder.path()), testing::IsEmpty());
  EXPECT_EQ(first_reader.read_at(0, 9), "held");
  EXPECT_EQ(second_reader.read_at(0, 9), "other");
}

/// chartd has opened a chart folder's file, as it does to check or pack it, and has not finished.
struct ChartBeingRead : testing::Test {
  ChartBeingRead() {
    write_bytes(chart, "old");
    archive = open_folder(folder.path(), {});
    reader = archive->open(0, "chart.json");
  }

  TempDir folder;
  fs::path chart = folder / "chart.json";
  std::unique_ptr<Archive> archive;
  ByteSource reader;
};

TEST_F(ChartBeingRead, CanBeRewritten) {
  std::FILE* file = ::_wfopen(chart.c_str(), L"wb");
  ASSERT_NE(file, nullptr);
  std::fputs("new", file);
  EXPECT_EQ(std::fclose(file), 0);
  EXPECT_EQ(read_bytes(chart), "new");
}

TEST_F(ChartBeingRead, CanBeDeleted) { EXPECT_TRUE(::DeleteFileW(chart.c_str())); }

TEST_F(ChartBeingRead, CanBeReplacedWithABackup) {
  write_bytes(folder / "new.tmp", "new");
  ASSERT_TRUE(::MoveFileW(chart.c_str(), (folder / "chart.bak").c_str()));
  ASSERT_TRUE(::MoveFileW((folder / "new.tmp").c_str(), chart.c_str()));
  EXPECT_EQ(read_bytes(chart), "new");
}

TEST(WindowsFolders, ShowTwoSavesWithinOneSecond) {
  const TempDir folder;
  write_bytes(folder / "chart.json", "");
  const auto time_after_saving_at = [&](DWORD ticks) {
    const FILETIME time{.dwLowDateTime = ticks, .dwHighDateTime = 31'000'000};
    ::SetFileTime(os::open_once(folder / "chart.json", {.access = GENERIC_WRITE}).handle.get(),
                  nullptr, nullptr, &time);
    return os::list_folder(folder.path()).at(0).written;
  };
  const auto first = time_after_saving_at(0);
  EXPECT_EQ(time_after_saving_at(100'000) - first, std::chrono::milliseconds(10));
}

}  // namespace
}  // namespace chartd::test
