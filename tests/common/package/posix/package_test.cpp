// What Windows cannot hold: symbolic links, and names that are not Unicode.

#include <gmock/gmock.h>

#include "common/derive/pack/pack.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

TEST(PosixPackages, AFolderWithASymbolicLinkIsRefused) {
  const TempDir folder;
  for (const auto& [name, bytes] : sample_files()) write_bytes(folder / name, bytes);
  std::filesystem::create_symlink("song.wav", folder / "link");
  EXPECT_THAT(fired(inspect({.path = folder.path()})), testing::ElementsAre("package-unsafe-path"));
}

TEST(PosixPackages, AFolderWithGbkNamesIsPackedWithUtf8Names) {
  const TempDir folder;
  Files files = sample_files();
  files[encoded("群青.wav", "GBK")] = files.extract("song.wav").mapped();
  for (const auto& [name, bytes] : files) write_bytes(folder / ("chart/" + name), bytes);
  EXPECT_TRUE(pack_folder({.path = folder / "chart"}, folder / "out.pez").report.ok);
  EXPECT_TRUE(files_in(folder / "out.pez").contains("群青.wav"));
}

}  // namespace
}  // namespace chartd::test
