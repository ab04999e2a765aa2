#include <gtest/gtest.h>

#include <algorithm>

#include "common/os/folder.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {
namespace {

TEST(Folders, ALinkIsListedWithItsTargetsTypeAndSize) {
  const TempDir root;
  write_bytes(root / "c", "123");
  std::filesystem::create_symlink("c", root / "a");
  std::filesystem::create_symlink("nowhere", root / "b");
  std::vector<os::FolderEntry> entries = os::list_folder(root.path());
  std::ranges::sort(entries, {}, &os::FolderEntry::path);
  ASSERT_EQ(entries.size(), 3);
  EXPECT_TRUE(entries[0].is_link);
  EXPECT_EQ(entries[0].size, 3);
  EXPECT_TRUE(entries[1].is_link);
  EXPECT_EQ(entries[1].type, os::FolderEntry::Type::other);
}

}  // namespace
}  // namespace chartd::test
