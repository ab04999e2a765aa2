// What Windows cannot hold or convert: symbolic links, names that are not Unicode, and GB18030.

#include <gmock/gmock.h>

#include "common/base/encoding.hpp"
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

TEST(PosixPackages, TextMayBeInGb18030WithItsBom) {
  const std::string bom = "\x84\x31\x95\x33";
  for (const auto& [name, text] : sample_files()) {
    if (name != "info.txt" && name != "chart.json") continue;
    EXPECT_EQ(decode_text(bom + encoded(text, "GBK")).text, text);
  }
}

}  // namespace
}  // namespace chartd::test
