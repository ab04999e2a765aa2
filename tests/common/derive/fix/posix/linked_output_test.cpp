#include <gtest/gtest.h>

#include "common/derive/fix/fix.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

TEST(PosixFix, NeverTouchesItsInputThroughALink) {
  const TempDir folder;
  const std::string bytes = zip_of(sample_files());
  write_bytes(folder / "in.pez", bytes);
  std::filesystem::create_symlink("in.pez", folder / "link.pez");
  EXPECT_THROW(fix_for_phira({{folder / "in.pez"}, folder / "link.pez"}), std::runtime_error);
  EXPECT_EQ(read_bytes(folder / "in.pez"), bytes);
}

}  // namespace
}  // namespace chartd::test
