#include <gmock/gmock.h>

#include "common/base/stop.hpp"
#include "common/check/report.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

using testing::HasSubstr;

/// `bytes` pass with the setting at `needed`, and are refused by its name with one less.
void expect_limit(const std::string& key, std::size_t needed, const std::string& bytes) {
  SCOPED_TRACE(key);
  InspectRequest request;
  const std::vector<Setting> settings = settings_of(request.settings);
  auto* limit = std::get<std::int64_t*>(std::ranges::find(settings, key, &Setting::key)->target);
  *limit = static_cast<std::int64_t>(needed);
  const Inspection within = inspect_bytes(bytes, request);
  EXPECT_TRUE(make_report(within).ok) << report_json(make_report(within));
  --*limit;
  EXPECT_THAT(first_finding(inspect_bytes(bytes, request), Rule::limit_exceeded).message.english,
              HasSubstr(key));
}

TEST(Limits, EachHoldsExactlyAndIsNamed) {
  Json chart = sample_chart();
  chart["judgeLineList"][1] = sample_line();
  chart["judgeLineList"][1]["notes"] += note(5);
  chart["judgeLineList"][1]["eventLayers"] += nullptr;
  const Files files = sample_files(chart);
  const std::string zip = zip_of(files);
  std::size_t unpacked = 0;
  for (const auto& file : files) unpacked += file.second.size();
  expect_limit("max_upload_bytes", zip.size(), zip);
  expect_limit("max_unpacked_bytes", unpacked, zip);
  expect_limit("max_chart_bytes", chart.dump().size(), zip);
  expect_limit("max_chart_bytes", chart.dump().size(), chart.dump());
  expect_limit("max_zip_entries", 4, zip);
  expect_limit("max_json_depth", 8, zip);
  expect_limit("max_lines", 2, zip);
  expect_limit("max_layers", 2, zip);
  expect_limit("max_notes", 2, zip);
  expect_limit("max_events", 11, zip);
  expect_limit("max_table_pieces", 4, zip);
  expect_limit("max_music_seconds", 10, zip);

  const std::string pec = "0\nbp 0 60\nn1 6 1 0 1 0\nn1 6 2 0 1 0\ncp 0 0 0 0";
  expect_limit("max_lines", 7, pec);
  expect_limit("max_notes", 2, pec);
  expect_limit("max_events", 3, pec);
}

TEST(Limits, HoldWhenTheZipLiesAboutASize) {
  for (const std::string name : {"chart.json", "song.wav", "info.txt"}) {
    auto entries = entries_of(sample_files());
    RawEntry& liar = *std::ranges::find(entries, name, &RawEntry::name);
    liar = {name, liar.bytes + std::string(3 * kMiB, ' '), 0, 8, 0, 100};
    const Inspection found =
        inspect_bytes(raw_zip(entries), {.settings = {.limits = {.max_unpacked_bytes = kMiB}}});
    EXPECT_THAT(first_finding(found, Rule::limit_exceeded).message.english,
                HasSubstr(name + "\" declares 100 bytes"));
  }
}

TEST(Limits, DeepNestingIsRefusedWithoutRecursingIntoIt) {
  for (const std::string start : {"", "{\"x\":"}) {
    EXPECT_EQ(
        inspect_bytes(start + std::string(1'000'000, '[')).findings.count(Rule::limit_exceeded), 1);
  }
  Files files = sample_files();
  files["info.yml"] = "a: " + std::string(100'000, '[');
  EXPECT_EQ(inspect_bytes(zip_of(files)).findings.count(Rule::info_syntax), 1);
  files["info.yml"] = "a: &a " + std::string(100'000, 'x') + "\n";
  for (int i = 0; i < 11; ++i) files["info.yml"] += fmt::format("b{}: *a\n", i);
  EXPECT_THAT(first_finding(inspect_bytes(zip_of(files)), Rule::info_syntax).message.english,
              testing::HasSubstr("aliases repeat"));
}

TEST(Limits, AnEstimateRefusesOnlyATableThatIsTooLarge) {
  Events speed;
  for (int i = 0; i < 70; ++i) speed.push_back({i + 0.0, i + 1.0, 0, 1, -1e7, 1e7, {.easing = 24}});
  const Chart chart{.rpe_version = 170, .lines = {{.layers = {{.speed = speed}}}}};
  const std::size_t pieces = build_floor_table(chart, {}, SIZE_MAX).value().lines[0].floor.size();
  ASSERT_GT(pieces, 33'000);
  EXPECT_TRUE(build_floor_table(chart, {}, pieces * 105 / 100));
  EXPECT_FALSE(build_floor_table(chart, {}, pieces - 1));
}

TEST(Limits, ATimeoutEndsTheInspectionAndNamesTheTimeLimit) {
  std::stop_source source;
  source.request_stop();
  for (const std::string& bytes : {zip_of(sample_files()), sample_chart().dump()}) {
    const Inspection found =
        inspect_bytes(bytes, {.stop = source.get_token(), .timeout = source.get_token()});
    EXPECT_THAT(first_finding(found, Rule::limit_exceeded).message.english,
                HasSubstr("validation_timeout_seconds"));
  }
}

TEST(Limits, AStopIsNotReportedAsALimit) {
  std::stop_source stop;
  stop.request_stop();
  const std::stop_source timeout;
  for (const std::string& bytes : {zip_of(sample_files()), sample_chart().dump()}) {
    EXPECT_THROW(inspect_bytes(bytes, {.stop = stop.get_token(), .timeout = timeout.get_token()}),
                 Stopped);
  }
}

}  // namespace
}  // namespace chartd::test
