#include <gmock/gmock.h>

#include "common/base/text.hpp"
#include "common/floor/floor_table.hpp"
#include "common/os/path.hpp"
#include "tests/harness/process.hpp"
#include "tests/support/sample_chart.hpp"

// The commands of chartctl that need no server, run as a user runs them.

namespace chartd::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

class ChartCommands : public testing::Test {
 protected:
  std::string file(const std::string& name, const std::string& bytes) const {
    write_bytes(folder / name, bytes);
    return folder / name;
  }

  static Outcome chartctl(Words words, const Words& environment = {}) {
    words.insert(words.begin(), program_path("chartctl"));
    return run(words, environment);
  }

  static Json breaks_phira() {
    Json chart = sample_chart();
    chart["judgeLineList"][0]["notes"][0]["alpha"] = 255.0;
    return chart;
  }

  std::string chart_folder() const {
    for (const auto& [name, bytes] : sample_files()) file("chart/" + name, bytes);
    return folder / "chart";
  }

  TempDir folder;
  std::string good = file("good.pez", zip_of(sample_files()));
  std::string flawed = file("flawed.pez", zip_of(sample_files(breaks_phira())));
  std::string broken = file("broken.json", "{");
};

TEST_F(ChartCommands, CheckExitsWithZeroOneOrTwo) {
  EXPECT_EQ(chartctl({"check", good, flawed}).status, 0);
  EXPECT_EQ(chartctl({"check", good, broken}).status, 1);
  EXPECT_EQ(chartctl({"check", flawed, "--strict"}).status, 1);
  EXPECT_EQ(chartctl({"check", flawed, "--target", "phira"}).status, 1);
  EXPECT_EQ(chartctl({"check", "--ignore", "no-notes,field-type", flawed, "--strict"}).status, 0);
  EXPECT_EQ(chartctl({"check", good, "--ignore", "typo"}).status, 2);
  const Outcome absent = chartctl({"check", folder / "absent.pez", broken, good});
  EXPECT_EQ(absent.status, 2);
  EXPECT_THAT(absent.errors, HasSubstr("absent.pez: No such file"));
  EXPECT_THAT(absent.output, EndsWith("3 files: 1 passed, 1 failed, 1 could not be opened\n"));
}

TEST_F(ChartCommands, CheckPrintsManyFilesInTheOrderGiven) {
  Words words{"check", "--format", "json", "--jobs", "4"};
  for (int i = 0; i < 8; ++i) words.insert(words.end(), {good, broken, flawed});
  const Outcome outcome = chartctl(words);
  const auto lines = split(trim(outcome.output), '\n');
  ASSERT_EQ(lines.size(), 24);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    EXPECT_EQ(Json::parse(lines[i])["source"], words[5 + i]);
  }
  const Json log = Json::parse(chartctl({"check", flawed, broken, "--format", "sarif"}).output);
  EXPECT_EQ(log["runs"][0]["results"][1]["ruleId"], "chart-syntax");
}

TEST_F(ChartCommands, TheLanguageFollowsTheFlagAndThenTheLocale) {
  EXPECT_THAT(chartctl({"check", flawed}, {"LC_ALL=zh_CN.UTF-8"}).output,
              HasSubstr("警告[field-type]"));
  EXPECT_THAT(chartctl({"check", flawed, "--lang", "en"}, {"LC_ALL=zh_CN.UTF-8"}).output,
              HasSubstr("warning[field-type]"));
}

TEST_F(ChartCommands, SetBeatsTheEnvironmentWhichBeatsTheFile) {
  const std::string config = file("config.json", R"({"port": 1, "max_music_seconds": 5})");
  EXPECT_EQ(chartctl({"check", good, "--config", config}).status, 1);
  const Words roomy{"CHARTD_MAX_MUSIC_SECONDS=20"};
  EXPECT_EQ(chartctl({"check", good, "--config", config}, roomy).status, 0);
  EXPECT_EQ(chartctl({"check", good, "--set", "max_music_seconds=5"}, roomy).status, 1);
  EXPECT_THAT(chartctl({"check", good, "--set", "read_seconds=soon"}).errors,
              HasSubstr("read_seconds must be a number"));
}

TEST_F(ChartCommands, FloorPrintsExactFloorsTheTableOrAPlot) {
  Json chart = sample_chart();
  chart["judgeLineList"][1] = sample_line();
  chart["judgeLineList"][1]["eventLayers"][0]["speedEvents"][0] = event(0, 2, 0, 6, 5);
  const std::string path = file("two.json", chart.dump());
  EXPECT_EQ(Json::parse(chartctl({"floor", path, "--at", "1,2"}).output), Json::parse(R"(
      {"model": "derivative", "clock": "chart", "times": [1, 2], "lines": [
        {"index": 0, "model": "derivative", "floor": [10, 20]},
        {"index": 1, "model": "derivative", "floor": [3, 9]}]})"));
  const Outcome eased = chartctl({"floor", path, "--line", "1", "--speed-model", "eased"});
  EXPECT_EQ(Json::parse(eased.output)["lines"][0]["index"], 1);
  EXPECT_NEAR(parse_floor_table(eased.output).value().lines.at(0).floor.at(1), 2, 1e-4);

  EXPECT_EQ(chartctl({"floor", path, "--plot", folder / "plot.svg"}).status, 0);
  EXPECT_THAT(read_bytes(folder / "plot.svg"), HasSubstr("Line 0"));
  EXPECT_EQ(chartctl({"floor", path, "--plot", path}).status, 2);
  EXPECT_EQ(chartctl({"floor", path, "--line", "2"}).status, 2);
  EXPECT_EQ(chartctl({"floor", path, "--at", "1,x"}).status, 2);
  EXPECT_EQ(chartctl({"floor", broken, "--at", "1"}).status, 1);
}

TEST_F(ChartCommands, ExplainDescribesARuleOrListsThemAll) {
  EXPECT_THAT(chartctl({"explain", "event-overlap"}).output, HasSubstr("Event OverLapped"));
  EXPECT_THAT(chartctl({"explain", "no-notes", "--lang", "zh"}).output, HasSubstr("没有真音符"));
  EXPECT_EQ(split(trim(chartctl({"explain"}).output), '\n').size(), kRuleCount);
  const Outcome typo = chartctl({"explain", "hold-lenght"});
  EXPECT_EQ(typo.status, 2);
  EXPECT_THAT(typo.errors, HasSubstr("hold-length"));
}

TEST_F(ChartCommands, FixListsItsChangesAndItsOutputPassesForPhira) {
  const std::string out = folder / "out.pez";
  const Outcome fixed = chartctl({"fix", flawed, "-o", out, "--target", "phira"});
  EXPECT_EQ(fixed.status, 0);
  EXPECT_THAT(fixed.output, HasSubstr("corrected types"));
  EXPECT_THAT(fixed.output, testing::Not(HasSubstr("cannot mend")));
  EXPECT_EQ(chartctl({"check", out, "--target", "phira", "--strict"}).status, 0);
  const Json result = Json::parse(chartctl({"fix", flawed, "-o", out, "--format", "json"}).output);
  EXPECT_EQ(result["changes"][1]["change"], "hold-cover-set");
  EXPECT_EQ(result["changes"][2]["change"], "fields-repaired");
  EXPECT_EQ(chartctl({"fix", flawed, "-o", flawed}).status, 2);
  EXPECT_EQ(chartctl({"fix", broken, "-o", folder / "none.json"}).status, 1);
  EXPECT_FALSE(std::filesystem::exists(folder / "none.json"));
}

TEST_F(ChartCommands, AChartInsideEverySizeLimitEndsAtTheTimeLimit) {
  const std::string slow = file("slow.json", slow_chart().dump());
  const Words hurry{"CHARTD_VALIDATION_TIMEOUT_SECONDS=0.2"};
  for (const Words& words :
       {Words{"check", slow}, {"floor", slow}, {"fix", slow, "-o", folder / "o"}}) {
    const Outcome outcome = chartctl(words, hurry);
    EXPECT_EQ(outcome.status, 1) << words[0];
    EXPECT_THAT(outcome.output + outcome.errors, HasSubstr("validation_timeout_seconds"));
  }
}

TEST_F(ChartCommands, PackAndDiffTakeTheSettings) {
  const Outcome packed =
      chartctl({"pack", chart_folder(), "-o", folder / "o.pez", "--set", "max_music_seconds=5"});
  EXPECT_EQ(packed.status, 1);
  EXPECT_THAT(packed.output, HasSubstr("max_music_seconds is 5"));
  EXPECT_THAT(chartctl({"diff", good, flawed}).output, HasSubstr("Findings: 1 new"));
  EXPECT_THAT(chartctl({"diff", good, flawed, "--set", "rule_severity=field-type=off"}).output,
              HasSubstr("Findings: 0 new"));
}

TEST_F(ChartCommands, PackNeverOverwritesAFileOfTheChart) {
  const std::string chart = chart_folder();
  const Outcome outcome = chartctl({"pack", chart, "-o", chart + "/./chart.json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("being packed"));
  EXPECT_EQ(read_bytes(chart + "/chart.json"), sample_files().at("chart.json"));
  for (int again = 0; again < 2; ++again) {
    EXPECT_EQ(chartctl({"pack", chart, "-o", chart + "/test.pez"}).status, 0);
  }
}

TEST_F(ChartCommands, AnOutputReplacesOnlyAPlainFile) {
  ASSERT_EQ(run({"mkfifo", folder / "pipe"}).status, 0);
  std::filesystem::create_symlink("target", folder / "link");
  for (Words words : {Words{"demo", "-o"},
                      {"fix", good, "-o"},
                      {"pack", chart_folder(), "-o"},
                      {"floor", good, "--plot"}}) {
    SCOPED_TRACE(words[0]);
    words.push_back(folder / "pipe");
    EXPECT_THAT(chartctl(words).errors, HasSubstr("not a plain file"));
    EXPECT_TRUE(std::filesystem::is_fifo(folder / "pipe"));
    words.back() = folder / "absent/out";
    EXPECT_THAT(chartctl(words).errors, HasSubstr("there is no folder"));
    const std::string target = file("target", "");
    words.back() = folder / "link";
    EXPECT_EQ(chartctl(words).status, 0);
    EXPECT_NE(read_bytes(target), "");
  }
}

TEST_F(ChartCommands, AFolderMayHaveChineseSpacesAndASlashAtItsEnd) {
  for (const auto& [name, bytes] : sample_files()) file("我的 谱面/" + name, bytes);
  const std::string chart = os::to_utf8(folder / "我的 谱面") + "/";
  const std::string package = os::to_utf8(folder / "谱面 包.pez");
  EXPECT_EQ(chartctl({"check", chart}).status, 0);
  EXPECT_THAT(chartctl({"pack", chart, "-o", package}).output, HasSubstr("Wrote " + package));
  EXPECT_EQ(chartctl({"check", package}).status, 0);
  EXPECT_THAT(chartctl({"demo", "-o", chart}).errors, HasSubstr(chart + ": it is a folder"));
}

TEST_F(ChartCommands, ASlipIsNamed) {
  EXPECT_THAT(chartctl({"chek", good}).errors, HasSubstr(R"("chek" is not a command)"));
  EXPECT_THAT(chartctl({"check", "/dev/null"}).errors, HasSubstr("a pipe or a device"));
  EXPECT_THAT(chartctl({"fix", folder / "absent.pez", "-o", folder / "o"}).errors,
              EndsWith("absent.pez: No such file or directory\n"));
  EXPECT_THAT(chartctl({"check", good, "--set", "max_upload_bytes=9MB"}).errors,
              HasSubstr("KiB, MiB or GiB"));
  EXPECT_THAT(chartctl({"check", file("typo.pec", "0\npb 0 120\nn1 0 1 0 1 0\n")}).output,
              HasSubstr(R"(typo.pec:2:1: "pb" is not a PEC command)"));
  Json chart = sample_chart();
  chart["judgeLineList"][1] = nullptr;
  EXPECT_THAT(chartctl({"check", file("null.json", chart.dump())}).output,
              HasSubstr("judgeLineList[1] is null"));
}

}  // namespace
}  // namespace chartd::test
