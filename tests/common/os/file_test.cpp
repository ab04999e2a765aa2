#include "common/os/file.hpp"

#include <gmock/gmock.h>

#include "common/base/hashed_file.hpp"
#include "common/base/user_error.hpp"
#include "common/os/file_system.hpp"
#include "common/os/lock.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(OsFile, KeepsItsBytesWhenItsNameIsReplacedOrRemoved) {
  const TempDir folder;
  const std::filesystem::path path = folder / "谱面 1.json";
  os::replace_file(path, "first");
  const os::File first = os::File::open(path);
  os::replace_file(path, "second");
  const os::File second = os::File::open(path);
  os::remove_file(path);
  EXPECT_EQ(first.read_at(1, 99), "irst");
  EXPECT_EQ(second.size(), 6);
  EXPECT_FALSE(os::File::open_if_present(path));
  EXPECT_NO_THROW(os::remove_file(path));
}

TEST(OsFile, AFailureNamesThePathAndTheCauseInBothLanguages) {
  const TempDir folder;
  try {
    os::read_file(folder / "没有.txt");
    FAIL();
  } catch (const os::FileError& error) {
    EXPECT_EQ(error.code(), std::errc::no_such_file_or_directory);
    EXPECT_THAT(describe(error).english, AllOf(HasSubstr("cannot open"), HasSubstr("没有.txt")));
    EXPECT_THAT(describe(error).chinese, AllOf(HasSubstr("不存在"), HasSubstr("没有.txt")));
  }
  EXPECT_THROW(os::File::open(folder.path()), os::FileError);
  os::File::create(folder / "once");
  EXPECT_THROW(os::File::create(folder / "once"), os::FileError);
}

TEST(OsPath, TextComesBackAsItWent) {
  EXPECT_EQ(os::to_generic_utf8(os::path_from_utf8("曲绘/图 𝄞.png")), "曲绘/图 𝄞.png");
  EXPECT_EQ(os::path_from_utf8("图.png").u16string(), u"图.png");
}

TEST(OsTempPath, ItsFileGoesWithItUnlessItIsKept) {
  const TempDir folder;
  {
    os::TempPath dropped(folder.path());
    os::TempPath kept(folder.path());
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    os::File::create(dropped.path()).append("a");
    os::File::create(kept.path()).append("b");
    kept.keep_durably_as(folder / "kept");
  }
  EXPECT_EQ(os::read_file(folder / "kept"), "b");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(OsTempPath, AHashedFileStartsAfreshWhenCleared) {
  const TempDir folder;
  HashedFileWriter writer(folder.path());
  writer.append("a longer first try");
  writer.clear();
  writer.append("abc");
  const HashedFile file = writer.finish();
  EXPECT_EQ(os::read_file(file.temp.path()), "abc");
  EXPECT_EQ(file.size, 3);
  EXPECT_EQ(file.sha256, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(OsLock, HasOneHolderAtATime) {
  const TempDir folder;
  auto first = os::FolderLock::try_lock(folder.path());
  EXPECT_TRUE(first);
  EXPECT_FALSE(os::FolderLock::try_lock(folder.path()));
  first.reset();
  EXPECT_TRUE(os::FolderLock::try_lock(folder.path()));
}

}  // namespace
}  // namespace chartd::test
