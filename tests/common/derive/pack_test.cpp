#include "common/derive/pack/pack.hpp"

#include <gmock/gmock.h>

#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

TEST(Pack, KeepsEveryFileThatAnotherNames) {
  Files files = sample_files();
  files["info.yml"] = "unlockVideo: unlock.mp4\n";
  files["unlock.mp4"] = "video";
  files["Line.csv"] = "Chart,LineId,Image\r\nchart.json,0,\"a, b.png\"\r\n";
  files["a, b.png"] = png_header(8, 8);
  const TempDir folder;
  for (const auto& [name, bytes] : files) write_bytes(folder / ("chart/" + name), bytes);
  write_bytes(folder / "chart/draft.png", png_header(8, 8));

  const PackResult result = pack_folder({folder / "chart"}, folder / "out.pez");
  EXPECT_THAT(result.left_out, testing::ElementsAre("draft.png"));
  EXPECT_EQ(std::ranges::count(result.report.findings, "asset-unused", &ReportedFinding::rule), 1);
  EXPECT_EQ(files_in(folder / "out.pez"), files);

  write_bytes(folder / "chart/Line.csv", "Chart;LineId;Image\nchart.json;0;draft.png\n");
  EXPECT_THAT(pack_folder({folder / "chart"}, folder / "out.pez").left_out,
              testing::ElementsAre("a, b.png"));
}

}  // namespace
}  // namespace chartd::test
