#include <gmock/gmock.h>

#include <set>

#include "common/base/text.hpp"
#include "common/check/report.hpp"
#include "common/check/text_positions.hpp"
#include "common/os/path.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// With note-x-large on beats 4 and 6 of line 0.
Json wide_chart() {
  Json chart = sample_chart();
  chart["judgeLineList"][0]["notes"] = {note(4, 700), note(6, 701)};
  return chart;
}

Json sarif_results(const std::filesystem::path& path, Language language = Language::english) {
  Report report = make_report(inspect({.path = path}), {.source = os::to_utf8(path)});
  add_text_positions(report, {});
  return Json::parse(report_sarif({&report, 1}, language))["runs"][0]["results"];
}

TEST(TextPositions, FindsValuesAndTheParentsOfMissingOnes) {
  const std::string text =
      "\n{\"群\": \"}\\\"[\", \"a\": [1,\r\n  {\"b\": {\"b\": 0}}, [], 7],\r\"a/b\": 1, \"x\": 1, "
      "\"x\": 2}";
  const auto found =
      locate_pointers(text, {"/a", "/a/1/b", "/a/3", "/a/1/gone/0", "/a~1b", "/x", "/none"});
  EXPECT_EQ(found.at("/a"), (TextPosition{.line = 2, .column = 20}));
  EXPECT_EQ(found.at("/a/1/b"), (TextPosition{.line = 3, .column = 9}));
  EXPECT_EQ(found.at("/a/3"), (TextPosition{.line = 3, .column = 24}));
  EXPECT_EQ(found.at("/a/1/gone/0"), (TextPosition{.line = 3, .column = 3}));
  EXPECT_EQ(found.at("/a~1b"), (TextPosition{.line = 4, .column = 8}));
  EXPECT_EQ(found.at("/x"), (TextPosition{.line = 4, .column = 24}));
  EXPECT_EQ(found.at("/none"), (TextPosition{.line = 2, .column = 1}));
  for (std::size_t size = 0; size < text.size(); ++size) {
    EXPECT_EQ(locate_pointers(text.substr(0, size), {"/a/1/b"}).size(), size > 1 ? 1 : 0);
  }
}

TEST(Sarif, GivesARegionInAFolderAndABareChartOfAnyEncoding) {
  const TempDir folder;
  const std::string text = wide_chart().dump(1);
  for (const auto& [name, bytes] : sample_files()) write_bytes(folder / name, bytes);
  for (const char* encoding : {"UTF-8", "UTF-16LE"}) {
    write_bytes(folder / "chart.json", encoded("\xEF\xBB\xBF" + text, encoding));
    for (const std::filesystem::path& path : {folder.path(), folder / "chart.json"}) {
      const Json result = sarif_results(path).back();
      const std::size_t line = result["locations"][0]["physicalLocation"]["region"]["startLine"];
      // The last note opens on that line, and its keys follow in order.
      const auto lines = split(text, '\n');
      EXPECT_EQ(trim(lines.at(line - 1)), "{");
      EXPECT_THAT(lines.at(line + 8), HasSubstr("\"positionX\": 701"));
      EXPECT_THAT(result["message"]["text"].get<std::string>(),
                  testing::StartsWith("Judge line 0, beat 6:0/1 (chart"));
    }
  }
}

TEST(Sarif, FingerprintsOutlastOtherEditsAndTheLanguage) {
  const TempDir folder;
  const auto fingerprints = [&](const Json& chart, Language language) {
    write_bytes(folder / "chart.json", chart.dump());
    std::set<std::string> found;
    for (const Json& result : sarif_results(folder / "chart.json", language)) {
      if (result["ruleId"] == "note-x-large")
        found.insert(result["partialFingerprints"].front().get<std::string>());
    }
    return found;
  };
  Json chart = wide_chart();
  const std::set<std::string> before = fingerprints(chart, Language::english);
  EXPECT_EQ(before.size(), 2);
  Json& notes = chart["judgeLineList"][0]["notes"];
  notes.insert(notes.begin(), note(1, 800));
  notes.push_back(note(6, -800));
  const std::set<std::string> after = fingerprints(chart, Language::chinese);
  EXPECT_EQ(after.size(), 4);
  EXPECT_THAT(after, testing::IsSupersetOf(before));
}

TEST(Clocks, AFindingGivesBothTimesByName) {
  Json chart = wide_chart();
  chart["META"]["offset"] = -50;
  const Report report = make_report(inspect_bytes(zip_of(sample_files(chart))));
  const Json finding = report_to_json(report, Language::english)["findings"][0];
  EXPECT_EQ(finding["seconds"], 2);
  EXPECT_EQ(finding["clock"], "chart");
  EXPECT_EQ(finding["music_time"], 1.95);
  for (const std::string& text : {report_text(report), report_html({&report, 1}, Language::english),
                                  report_sarif({&report, 1}, Language::english)}) {
    EXPECT_THAT(text, HasSubstr("(chart time 0:02.000, music time 0:01.950)"));
  }
}

TEST(Html, HasTheVerdictTheTimeLineAndThePlotInEitherLanguage) {
  Files files = song_files(15, 0.05);
  Json chart = Json::parse(files["chart.json"]);
  chart["judgeLineList"][0]["notes"][0]["positionX"] = 700;
  files["chart.json"] = chart.dump();
  const Report report =
      make_report(inspect_bytes(zip_of(files), {.is_deep = true}), {.strict = true});
  const std::string english = report_html({&report, 1}, Language::english);
  for (const char* part : {">Failed<", "offset-mismatch", "<polyline", "href=\"#finding-0-1\"",
                           "id=\"finding-0-1\"", ">music time<"}) {
    EXPECT_THAT(english, HasSubstr(part));
  }
  for (const char* outside : {"http:", "https:", "src=", "<script", "<link"})
    EXPECT_THAT(english, Not(HasSubstr(outside)));
  EXPECT_THAT(report_html({&report, 1}, Language::chinese),
              testing::AllOf(HasSubstr("lang=\"zh-CN\""), HasSubstr(">未通过<"),
                             Not(HasSubstr("music time"))));
}

TEST(Html, TextStaysText) {
  const std::string nasty = "</title><x9 a='\"&lt;\x1b\xff";
  Report report = make_report(inspect_bytes(zip_of(sample_files(wide_chart()))), {.source = nasty});
  ChartDetails& chart = report.chart.value();
  chart.name = chart.charter = report.id = nasty;
  chart.level = nasty + ".";
  ReportedFinding& finding = report.findings.at(0);
  finding.rule = finding.file = finding.pointer = finding.beat = nasty;
  finding.message = finding.fix = {nasty, nasty};
  finding.text_line = 1;
  std::string html = report_html({&report, 1}, Language::english);
  EXPECT_THAT(html, Not(HasSubstr("<x9")));
  EXPECT_THAT(html, HasSubstr("&lt;/title&gt;&lt;x9 a=&#39;&quot;&amp;lt;"));
  std::erase(html, '\n');
  EXPECT_EQ(printable(html), html);
}

}  // namespace
}  // namespace chartd::test
