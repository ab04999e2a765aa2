#include "common/derive/diff/revision_diff.hpp"

#include <gtest/gtest.h>

#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

TEST(RevisionDiff, AFindingIsNotNewBecauseTheChartHasAnotherName) {
  const std::string flawed = " " + sample_chart().dump();
  const Inspection before = inspect_bytes(flawed, {.display_name = "a.json"});
  const auto findings_after = [&](const std::string& bytes) {
    const Inspection after = inspect_bytes(bytes, {.display_name = "b.json"});
    return Json::parse(revision_diff_json(diff_revisions(before, after), Language::english))
        .at("findings");
  };
  EXPECT_EQ(findings_after(flawed), Json::parse(R"({"new": [], "gone": []})"));
  EXPECT_EQ(findings_after(sample_chart().dump()).at("gone").at(0).at("rule"), "chart-preamble");
}

}  // namespace
}  // namespace chartd::test
