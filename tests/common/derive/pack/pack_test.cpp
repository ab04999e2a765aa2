#include "common/derive/pack/pack.hpp"

#include <gmock/gmock.h>

#include "common/base/stop.hpp"
#include "common/derive/fix/fix.hpp"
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
  EXPECT_EQ(files_in(folder / "out.pez"), files);

  write_bytes(folder / "chart/Line.csv", "Chart;LineId;Image\nchart.json;0;draft.png\n");
  EXPECT_THAT(pack_folder({folder / "chart"}, folder / "out.pez").left_out,
              testing::ElementsAre("a, b.png"));
}

TEST(Pack, FilesThatAreLeftOutCountTowardsNoLimitAndDrawNoFinding) {
  const TempDir folder;
  for (const auto& [name, bytes] : sample_files()) write_bytes(folder / ("chart/" + name), bytes);
  for (int i = 0; i < 20; ++i) write_bytes(folder / fmt::format("chart/AutoSave_{}.json", i), "{");
  write_bytes(folder / "chart/recording.wav", wav_bytes(100));
  InspectRequest request{
      .path = folder / "chart",
      .settings = {.limits = {.max_unpacked_bytes = 200'000, .max_zip_entries = 4}}};
  request.settings.rule_severity = {"asset-unused=error"};
  EXPECT_EQ(pack_folder(request, folder / "out.pez").left_out.size(), 21);
  EXPECT_EQ(files_in(folder / "out.pez"), sample_files());

  write_bytes(folder / "chart/song.wav", wav_bytes(100));
  EXPECT_THAT(first_error_of(pack_folder(request, folder / "out.pez").report).english,
              testing::HasSubstr("max_unpacked_bytes"));
}

TEST(Pack, ATopFolderThatOnlyTheNeededFilesShareIsDropped) {
  const TempDir folder;
  Files files = sample_files();
  files.erase("info.txt");
  for (const auto& [name, bytes] : files) write_bytes(folder / ("chart/inner/" + name), bytes);
  write_bytes(folder / "chart/notes.txt", "x");
  ASSERT_TRUE(pack_folder({folder / "chart"}, folder / "out.pez").report.ok);
  EXPECT_EQ(Package(folder / "out.pez", {}).layout().top_folder, "");
  EXPECT_EQ(files_in(folder / "out.pez"), files);
}

TEST(Pack, AStopThrowsAndATimeoutIsAFindingAsInFix) {
  const TempDir folder;
  for (const auto& [name, bytes] : sample_files()) write_bytes(folder / ("chart/" + name), bytes);
  std::stop_source stop;
  stop.request_stop();
  InspectRequest request{.path = folder / "chart", .stop = stop.get_token()};
  const std::filesystem::path output = folder / "out.pez";
  EXPECT_THROW(pack_folder(request, output), Stopped);
  EXPECT_THROW(fix_for_phira({.input = request, .output = output}), Stopped);

  request.timeout = stop.get_token();
  EXPECT_EQ(pack_folder(request, output).report.findings.at(0).rule, "limit-exceeded");
  EXPECT_THAT(fired(fix_for_phira({.input = request, .output = output}).inspection),
              testing::ElementsAre("limit-exceeded"));
  EXPECT_FALSE(std::filesystem::exists(output));
}

}  // namespace
}  // namespace chartd::test
