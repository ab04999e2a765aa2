#include <gmock/gmock.h>

#include "common/chart/event_value.hpp"
#include "common/derive/fix/fix.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

/// An official chart, and a picture of 100 × 50 for its line. No info file names the cover.
Files files_with_line_csv(const std::string& csv) {
  return {{"chart.json", read_bytes(vector_path("same-official-3.json"))},
          {"song.wav", wav_bytes(10)},
          {"cover.png", png_header(1920, 1080)},
          {"a.png", png_header(100, 50)},
          {"line.csv", csv}};
}

void expect_half_a_screen_high_and_stretched(const Inspection& found) {
  const Line& line = found.chart.value().lines.at(0);
  EXPECT_EQ(line.texture, "a.png");
  EXPECT_DOUBLE_EQ(value_at(line.scale_y, 3, 1), 9);
  EXPECT_DOUBLE_EQ(value_at(line.scale_x, 3, 1), 18);
  EXPECT_EQ(found.info.illustration, "cover.png");
}

TEST(LineCsv, GivesALineItsTextureHoweverTheTableIsSaved) {
  const std::string header = "Chart,LineId,Image,Vert,Horz,IsDark\n";
  const std::string row = "chart.json,0,a.png,0.5,2,0\n";
  const std::vector<std::string> tables{
      header + row,
      "My lines,,\n\n" + header + "谱面,判定线,图片,高,宽,暗\n" + row + ",,,\n",
      "a,b,c,d,e,f\r\nChart.JSON, 0 ,\"A.png\",-0.5,2\r\n",
      "Chart;LineId;Image;Vert;Horz\nchart.json;0;a.png;0,5;2\n",
      "Image,Aspect,Scale,LineId,Chart\na.png,2,10.8,0,chart.json\n",
      header + "chart.json,0,a.png,3,3,1\n" + row};
  for (const std::string& csv : tables) {
    SCOPED_TRACE(csv);
    const Inspection found = inspect_bytes(zip_of(files_with_line_csv(csv)));
    expect_half_a_screen_high_and_stretched(found);
    EXPECT_TRUE(found.chart->lines[0].color.empty());
  }
}

TEST(LineCsv, ASizeThatIsNoNumberIsNamed) {
  const Inspection found = inspect_bytes(
      zip_of(files_with_line_csv("Chart,LineId,Image,Vert\nchart.json,0,a.png,tall\n")));
  const Finding& finding = first_finding(found, Rule::line_csv);
  EXPECT_THAT(finding.message.english, testing::HasSubstr("\"tall\""));
  EXPECT_EQ(finding.place.text_line, 2);
  EXPECT_EQ(found.chart.value().lines.at(0).texture, "a.png");
}

TEST(LineCsv, ARowForAnotherChartDoesNothing) {
  Files files = files_with_line_csv("Chart,LineId,Image\nold/hard.json,0,a.png\n");
  files["old/hard.json"] = files["chart.json"];
  const Inspection found = inspect_bytes(zip_of(files));
  EXPECT_EQ(found.chart.value().lines.at(0).texture, "");
  EXPECT_EQ(found.findings.count(Rule::line_csv), 0);
}

TEST(LineCsv, ThePlayerAndFixGetTheTextureAndItsDimming) {
  const TempDir folder;
  write_bytes(folder / "in.pez",
              zip_of(files_with_line_csv(
                  "Chart,LineId,Image,Vert,Horz,IsDark\nchart.json,0,a.png,0.5,2,1\n")));
  const InspectRequest request{.path = folder / "in.pez"};
  for (const Inspection& found :
       {load(request),
        fix_for_phira({.input = request, .output = folder / "out.pez"}).inspection}) {
    expect_half_a_screen_high_and_stretched(found);
    EXPECT_THAT(found.chart->lines[0].color.at(0).end, testing::Each(102));
  }
  EXPECT_FALSE(files_in(folder / "out.pez").contains("line.csv"));
}

}  // namespace
}  // namespace chartd::test
