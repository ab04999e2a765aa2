#include "common/derive/plot/floor_plot.hpp"

#include <gmock/gmock.h>

#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Plot, OverlaysOnlyTheModelsThatDifferAndEscapesNames) {
  Json chart = sample_chart();
  chart["judgeLineList"][0]["Name"] = "</text><script>&\x01";
  const auto plot = [&] { return floor_plot_svg(*inspect_bytes(chart.dump()).chart, {}, {{0}}); };
  EXPECT_THAT(plot(), HasSubstr(R"(&lt;/text&gt;&lt;script&gt;&amp;\x01)"));
  EXPECT_THAT(plot(), HasSubstr("<title>4:0/1</title></circle>"));
  EXPECT_THAT(plot(), HasSubstr(R"(class="derivative")"));
  EXPECT_THAT(plot(), Not(HasSubstr("dasharray")));
  // Over one beat, in quad is linear in all models but `eased`.
  chart["judgeLineList"][0]["eventLayers"][0]["speedEvents"] += event(1, 2, 10, 0, 5);
  EXPECT_THAT(plot(), HasSubstr(R"(class="eased")"));
  EXPECT_THAT(plot(), Not(HasSubstr(R"(class="linear")")));
  EXPECT_THAT(plot(), Not(HasSubstr(R"(class="per-beat")")));
}

}  // namespace
}  // namespace chartd::test
