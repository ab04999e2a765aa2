#include "common/os/folder.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>

#include "common/os/file.hpp"
#include "common/os/path.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {
namespace {

TEST(Folders, AListHasEachNameWithItsTypeSizeAndTime) {
  const TempDir root;
  write_bytes(root / "谱面 🎵.json", "12345");
  write_bytes(root / "inner/a", "");
  std::vector<os::FolderEntry> entries = os::list_folder(root.path());
  std::ranges::sort(entries, {}, &os::FolderEntry::path);
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(entries[0].path, root / "inner");
  EXPECT_EQ(entries[0].type, os::FolderEntry::Type::folder);
  EXPECT_EQ(os::to_utf8(entries[1].path.filename()), "谱面 🎵.json");
  EXPECT_EQ(entries[1].type, os::FolderEntry::Type::file);
  EXPECT_EQ(entries[1].size, 5);
  EXPECT_FALSE(entries[1].is_link);
  EXPECT_LT(
      std::chrono::abs(entries[1].written - std::filesystem::last_write_time(entries[1].path)),
      std::chrono::seconds(1));
}

TEST(Folders, ListingAnAbsentOneFailsAndNamesIt) {
  const TempDir root;
  EXPECT_THAT([&] { os::list_folder(root / "无"); },
              testing::ThrowsMessage<os::FileError>(testing::HasSubstr("无")));
}

TEST(Folders, OneIsRemovedWhileAFileInItIsRead) {
  const TempDir root;
  write_bytes(root / "cache/inner/table", "floors");
  const os::File reader = os::File::open(root / "cache/inner/table");
  os::remove_folder(root / "cache");
  EXPECT_THAT(os::list_folder(root.path()), testing::IsEmpty());
  EXPECT_EQ(reader.read_at(0, 9), "floors");
  EXPECT_NO_THROW(os::remove_folder(root / "cache"));
}

}  // namespace
}  // namespace chartd::test
