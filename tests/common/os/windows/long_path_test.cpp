#include <gmock/gmock.h>

#include "common/os/file.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"
#include "common/os/windows/win32.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {
namespace {

// Wine takes a long path without the prefix too, so only this test shows that it is there.
TEST(WindowsPaths, GetThePrefixThatLiftsTheLimit) {
  EXPECT_EQ(os::long_path(L"D:/RPE/old/../谱面"), LR"(\\?\D:\RPE\谱面)");
  EXPECT_EQ(os::long_path(LR"(\\nas\charts\1)"), LR"(\\?\UNC\nas\charts\1)");
  EXPECT_EQ(os::long_path(LR"(\\?\D:\RPE)"), LR"(\\?\D:\RPE)");
}

TEST(WindowsPaths, AreTooLongFrom260CharactersOn) {
  const std::wstring longest = L"D:\\" + std::wstring(100, L'长') + L"/" + std::wstring(155, L'x');
  EXPECT_FALSE(os::is_too_long(longest));
  EXPECT_TRUE(os::is_too_long(longest + L"x"));
  EXPECT_TRUE(os::is_too_long(longest, 1));
}

TEST(WindowsPaths, OfOver260CharactersAreWrittenListedReadAndRemoved) {
  const TempDir root;
  std::filesystem::path folder = root.path();
  while (folder.native().size() <= MAX_PATH) {
    folder /= std::wstring(50, L'长');
    ASSERT_TRUE(::CreateDirectoryW(os::long_path(folder).c_str(), nullptr));
  }
  os::replace_file(folder / "a.json", "first");
  os::replace_file(folder / "a.json", "second");
  EXPECT_EQ(os::read_file(os::list_folder(folder).at(0).path), "second");
  os::remove_folder(os::list_folder(root.path()).at(0).path);
  EXPECT_THAT(os::list_folder(root.path()), testing::IsEmpty());
}

}  // namespace
}  // namespace chartd::test
