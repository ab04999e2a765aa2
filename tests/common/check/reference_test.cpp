#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/chart/event_value.hpp"
#include "common/check/report.hpp"
#include "common/scene/line_pose.hpp"
#include "tests/support/paths.hpp"

// Figures that other programs computed: the vectors, and the corpus of real charts.

namespace chartd {
namespace {

Inspection inspect_vector(std::string_view name) { return inspect({test::vector_path(name)}); }

TEST(Vectors, EveryFloorMatchesInAllFourModels) {
  constexpr std::array kColumns{SpeedModel::derivative, SpeedModel::per_beat, SpeedModel::eased,
                                SpeedModel::linear};
  std::map<std::string, Chart> charts;
  const auto rows = test::read_tsv(test::vector_path("floor.tsv"));
  ASSERT_EQ(rows.size(), 999);
  for (const auto& row : rows) {
    if (!charts.contains(row[0])) charts[row[0]] = load({test::vector_path(row[0])}).chart.value();
    const Line& line = charts[row[0]].lines.at(std::stoul(row[1]));
    for (std::size_t i = 0; i < kColumns.size(); ++i) {
      const double expected = std::stod(row[3 + i]);
      EXPECT_NEAR(LineFloor(line, kColumns[i]).at(std::stod(row[2])), expected,
                  1e-8 * std::max(1.0, std::abs(expected)))
          << row[0] << " line " << row[1] << " at " << row[2] << " " << to_string(kColumns[i]);
    }
  }
}

class SameChart : public testing::TestWithParam<std::pair<const char*, ChartFormat>> {};

TEST_P(SameChart, AgreesWithTheRpeOne) {
  const Inspection rpe = inspect_vector("same-rpe.json");
  const Inspection other = inspect_vector(GetParam().first);
  ASSERT_TRUE(other.floors);
  EXPECT_EQ(other.chart->format, GetParam().second);
  EXPECT_EQ(other.offset_seconds, 0);
  EXPECT_TRUE(other.findings.kept().empty()) << report_json(make_report(other));
  const Line& expected = rpe.chart->lines.at(0);
  const Line& line = other.chart->lines.at(0);
  ASSERT_EQ(line.notes.size(), 4);
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_EQ(line.notes[i].type, expected.notes[i].type);
    EXPECT_EQ(line.notes[i].above, expected.notes[i].above);
    EXPECT_EQ(line.notes[i].speed, expected.notes[i].speed);
    EXPECT_NEAR(line.notes[i].time, expected.notes[i].time, 1e-9);
    EXPECT_NEAR(line.notes[i].end_time, expected.notes[i].end_time, 1e-9);
    EXPECT_NEAR(line.notes[i].x, expected.notes[i].x, 1e-9);
    // The official files store these, in their own unit.
    EXPECT_NEAR(other.floors->lines[0].notes.floor[i], (std::array{2.0, 4.0, 5.25, 5.5}[i] * 4.5),
                1e-9);
  }
  for (int step = 0; step <= 32; ++step) {
    const double time = step / 8.0;
    const Pose pose = canvas_pose(*other.chart, 0, time);
    const Pose wanted = canvas_pose(*rpe.chart, 0, time);
    EXPECT_NEAR(pose.position.x, wanted.position.x, 1e-9);
    EXPECT_NEAR(pose.position.y, wanted.position.y, 1e-9);
    EXPECT_NEAR(pose.angle, wanted.angle, 1e-9);
    EXPECT_EQ(summed_value_at(line, &Layer::alpha, time), 255);
    EXPECT_NEAR(other.floors->lines[0].floor.at(time), rpe.floors->lines[0].floor.at(time), 1e-9);
  }
}

INSTANTIATE_TEST_SUITE_P(Vectors, SameChart,
                         testing::Values(std::pair("same-rpe.json", ChartFormat::rpe),
                                         std::pair("same.pec", ChartFormat::pec),
                                         std::pair("same-official-1.json", ChartFormat::official),
                                         std::pair("same-official-3.json", ChartFormat::official)));

TEST(Corpus, LoadsWithNoErrorAndMatchesItsFigures) {
  const auto corpus = test::corpus_path();
  if (!corpus) GTEST_SKIP() << "no corpus";
  std::vector<std::ptrdiff_t> kinds_of_warning;
  for (const auto& row : test::read_tsv(*corpus / "expected.tsv")) {
    SCOPED_TRACE(row[0]);
    const std::filesystem::path path = *corpus / row[0];
    const Inspection found = inspect({row[0].starts_with("folders/") ? path.parent_path() : path});
    ASSERT_TRUE(make_report(found).ok) << report_json(make_report(found));
    std::array<std::size_t, 2> real_and_fake{};
    double last_note = 0;
    double floors = 0;
    for (const Line& line : found.chart->lines) {
      for (const Note& note : line.notes) {
        ++real_and_fake[note.fake ? 1 : 0];
        last_note = std::max(last_note, note.time);
      }
    }
    for (const LineTable& line : found.floors->lines) {
      for (const double floor : line.notes.floor) floors += floor;
    }
    EXPECT_EQ(to_string(found.chart->format), row[1]);
    EXPECT_EQ(found.chart->lines.size(), std::stoul(row[2]));
    EXPECT_EQ(real_and_fake[0], std::stoul(row[3]));
    EXPECT_EQ(real_and_fake[1], std::stoul(row[4]));
    EXPECT_NEAR(last_note, std::stod(row[5]), 1e-6);
    EXPECT_NEAR(floors, std::stod(row[6]), 1e-9 * std::abs(floors));
    kinds_of_warning.push_back(std::ranges::count_if(all_rules(), [&](const RuleInfo& info) {
      return info.severity == Severity::warning && found.findings.count(info.rule) > 0;
    }));
  }
  std::ranges::sort(kinds_of_warning);
  EXPECT_LE(kinds_of_warning.at(kinds_of_warning.size() / 2), 3);
}

}  // namespace
}  // namespace chartd
