#include "common/check/report.hpp"

#include <gmock/gmock.h>

#include "common/base/text.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// One warning that breaks Phira, 25 that do not, and one hint.
Json flawed_chart() {
  Json chart = sample_chart();
  Json& line = chart["judgeLineList"][0];
  line["notes"][0].update({{"alpha", 255.0}, {"positionX", 700}});
  for (int i = 0; i < 25; ++i)
    line["eventLayers"][0]["moveXEvents"] += event(12.25 + i / 4.0, 0, 0, 0);
  return chart;
}

Report flawed_report(const ReportOptions& options = {}, const CheckSettings& settings = {}) {
  return make_report(inspect_bytes(zip_of(sample_files(flawed_chart())), {.settings = settings}),
                     options);
}

Json report_of(const ReportOptions& options, const CheckSettings& settings = {}) {
  return Json::parse(report_json(flawed_report(options, settings)));
}

TEST(Report, HasThePublicShape) {
  const Json report = report_of({});
  EXPECT_EQ(report["format"], 1);
  EXPECT_EQ(report["ok"], true);
  EXPECT_EQ(report["chart"],
            Json::parse(R"({"name": "群青", "level": "IN Lv.12", "charter": "Sample",
      "composer": "作曲", "illustrator": "Sample", "format": "rpe", "rpe_version": 162,
      "speed_model": "derivative", "offset_seconds": 0, "lines": 1, "notes": 1, "fake_notes": 0,
      "music_seconds": 10})"));
  EXPECT_EQ(report["counts"], Json::parse(R"({"error": 0, "warning": 26, "hint": 1})"));
  EXPECT_EQ(report["omitted"], Json::parse(R"({"event-reversed": 5})"));
  ASSERT_EQ(report["findings"].size(), 22);
  EXPECT_EQ(report["findings"][0]["breaks"], Json::array({"phira"}));
  EXPECT_EQ(report["findings"][1], Json::parse(R"({"rule": "event-reversed", "severity": "warning",
      "breaks": [], "message": "This move X event ends at beat 0:0/1, before it starts.",
      "fix": "Correct its times, or run chartctl fix.", "file": "chart.json",
      "pointer": "/judgeLineList/0/eventLayers/0/moveXEvents/1", "line": 0, "layer": 0,
      "beat": "12:1/4", "seconds": 6.125, "clock": "chart", "music_time": 6.125})"));
}

TEST(Report, OptionsDecideWhatPasses) {
  EXPECT_EQ(report_of({.strict = true})["ok"], false);
  EXPECT_EQ(report_of({.strict = true, .ignore = {"field-type", "event-reversed"}})["ok"], true);
  const Json phira = report_of({.target_phira = true});
  EXPECT_EQ(phira["ok"], false);
  EXPECT_EQ(phira["counts"], Json::parse(R"({"error": 1, "warning": 25, "hint": 1})"));
  EXPECT_EQ(report_of({.ignore = {"event-reversed"}})["omitted"], Json::object());

  EXPECT_FALSE(options_problem({.ignore = {"no-notes"}}));
  EXPECT_THAT(options_problem({.ignore = {"no-note"}}).value().english, HasSubstr("not a rule"));
  EXPECT_THAT(options_problem({.ignore = {"chart-syntax"}}).value().english,
              HasSubstr("cannot be ignored"));
}

TEST(Report, SettingsChangeSeveritiesAndThresholds) {
  const Json report =
      report_of({}, {.rule_severity = {"note-x-large=error", "event-reversed = off"}});
  EXPECT_EQ(report["ok"], false);
  EXPECT_EQ(report["counts"], Json::parse(R"({"error": 1, "warning": 1, "hint": 0})"));
  EXPECT_EQ(report_of({}, {.thresholds = {.note_x_px = 700}})["counts"]["hint"], 0);
  EXPECT_EQ(report_of({}, {.listed_findings = 2})["omitted"]["event-reversed"], 23);
  for (const char* bad : {"no-note=hint", "no-notes", "no-notes=loud", "chart-syntax=hint"}) {
    EXPECT_TRUE(settings_problem({.rule_severity = {bad}})) << bad;
  }
}

TEST(Report, ARaisedRuleThatIsIgnoredPassesAndStaysReadable) {
  const Inspection inspection =
      inspect_bytes(zip_of(sample_files(flawed_chart())),
                    {.settings = {.rule_severity = {"note-x-large=error"}}});
  EXPECT_TRUE(inspection.is_readable());
  EXPECT_FALSE(make_report(inspection).ok);
  EXPECT_TRUE(make_report(inspection, {.ignore = {"note-x-large"}}).ok);
}

TEST(Report, NamesItsFirstErrorInBothLanguages) {
  EXPECT_EQ(first_error_of(flawed_report()).english, "");
  const Report report = flawed_report({.target_phira = true});
  const Text& message = report.findings.at(0).message;
  EXPECT_NE(message.english, message.chinese);
  EXPECT_EQ(first_error_of(report).english, "chart.json: " + message.english + " (field-type)");
  EXPECT_EQ(first_error_of(report).chinese, "chart.json：" + message.chinese + "（field-type）");
}

TEST(Report, AServersReportReadsBackAsItWasSent) {
  for (const Report& sent : {flawed_report(), make_report(inspect_bytes("{\n [a]"))}) {
    const std::string json = report_json(sent, Language::chinese);
    const Report received = read_report(json);
    EXPECT_EQ(received.chart, sent.chart);
    EXPECT_EQ(received.counts, sent.counts);
    EXPECT_EQ(report_json(received), json);
  }
  EXPECT_THROW(read_report(R"({"findings": 3})"), UserError);
}

TEST(Report, AServersReportMayHaveRulesOfANewerVersion) {
  Json json = report_of({});
  json["findings"][0].update({{"rule", "from-the-future"}, {"new_key", 1}});
  json["omitted"]["from-the-future"] = 7;
  const std::string text = report_text(read_report(json.dump()));
  EXPECT_THAT(text, HasSubstr("\nwarning[from-the-future]\n"));
  EXPECT_THAT(text, HasSubstr("… and 7 more"));
}

TEST(Report, TextIsGroupedByRuleWithASummaryLast) {
  const std::string text = report_text(flawed_report());
  EXPECT_THAT(text,
              testing::StartsWith("群青 · IN Lv.12 · Sample · 1 line · 1 note · 0:10 · rpe\n"));
  EXPECT_THAT(text,
              HasSubstr("\nwarning[event-reversed] An event ends before it starts\n"
                        "  line 0, layer 0, beat 12:1/4 (chart and music time 0:06.125): This"));
  EXPECT_THAT(text, HasSubstr("  … and 5 more\n  fix: Correct its times"));
  EXPECT_THAT(text, testing::EndsWith("\nPassed: 0 errors, 26 warnings, 1 hint\n"));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
  EXPECT_THAT(report_text(flawed_report(), {.color = true}), HasSubstr("\x1b[1;33mwarning"));
}

TEST(Report, ChineseKeepsIdsAndKeys) {
  const Json report = report_to_json(flawed_report(), Language::chinese);
  EXPECT_EQ(report["findings"][1]["rule"], "event-reversed");
  EXPECT_EQ(report["findings"][1]["severity"], "warning");
  EXPECT_THAT(
      report_text(flawed_report(), {.language = Language::chinese}),
      HasSubstr("警告[event-reversed] 事件的结束早于开始\n  0 号线, 第 0 层, 第 12:1/4 拍"));
  EXPECT_EQ(parse_language("zh_CN.UTF-8"), Language::chinese);
  EXPECT_FALSE(parse_language("zhx"));
  EXPECT_EQ(preferred_language("fr, en;q=0.5, zh-TW;q=0.8"), Language::chinese);
  EXPECT_EQ(preferred_language("en-GB,zh;q=0.9"), Language::english);
  EXPECT_EQ(preferred_language("zh;q=0"), Language::english);
}

TEST(Report, ControlCharactersOfAChartNeverComeOutRaw) {
  const std::string nasty = "\x1b]0;x\x07\xc2\x9b\x7f\r";
  Json chart = sample_chart();
  chart["META"]["name"] = nasty + ".";
  chart["judgeLineList"][0].update({{"Texture", nasty + "."}, {"attachUI", nasty}});
  Files files = sample_files(chart);
  files.erase("info.txt");
  files[nasty + "\xff"] = "x";
  const Report report = make_report(inspect_bytes(zip_of(files)), {.source = nasty + "\xff"});
  const std::string json = report_json(report);
  EXPECT_EQ(Json::parse(json)["chart"]["name"], nasty + ".");
  for (std::string text : {json, report_text(report), report_text(read_report(json)),
                           report_sarif(std::vector{report}, Language::english)}) {
    std::erase(text, '\n');
    EXPECT_EQ(printable(text), text);
  }
}

TEST(Report, SarifPointsIntoTheFile) {
  const std::vector reports{flawed_report({.source = "my charts/a.pez"}),
                            make_report(inspect_bytes("{\n [a]"), {.source = "b.json"})};
  const Json log = Json::parse(report_sarif(reports, Language::english));
  EXPECT_EQ(log["version"], "2.1.0");
  const Json& run = log["runs"][0];
  ASSERT_EQ(run["results"].size(), 23);
  const Json& hint = run["results"][21];
  EXPECT_EQ(hint["level"], "note");
  EXPECT_EQ(run["tool"]["driver"]["rules"][hint["ruleIndex"].get<int>()]["id"], "note-x-large");
  EXPECT_EQ(hint["locations"][0], Json::parse(R"({
      "physicalLocation": {"artifactLocation": {"uri": "my%20charts/a.pez"}},
      "logicalLocations": [{"fullyQualifiedName": "chart.json#/judgeLineList/0/notes/0"}]})"));
  const Json& error = run["results"][22];
  EXPECT_EQ(error["locations"][0]["physicalLocation"]["region"]["startLine"], 2);
  EXPECT_THAT(error["message"]["text"], HasSubstr(R"(\[a\])"));
}

}  // namespace
}  // namespace chartd::test
