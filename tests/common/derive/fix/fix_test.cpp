#include "common/derive/fix/fix.hpp"

#include <gmock/gmock.h>

#include "common/chart/event_value.hpp"
#include "common/check/report.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

class Fix : public testing::Test {
 protected:
  FixResult fix(const std::string& bytes, const std::string& suffix = "") {
    write_bytes(in, bytes);
    return fix_for_phira({{in}, out, suffix});
  }

  TempDir folder;
  std::filesystem::path in = folder / "in.pez";
  std::filesystem::path out = folder / "out.pez";
};

TEST_F(Fix, KeepsUnknownKeysWithTheirItems) {
  Json chart = sample_chart();
  chart["plugin"] = {{"a\"b", {1, nullptr, "é\n", Json::object()}}};
  chart["META"]["duration"] = 1.5;
  Json& line = chart["judgeLineList"][0];
  line["Group"] = 3;
  line["notes"][0]["remark"] = "mine";
  line["eventLayers"] = {nullptr,
                         {{"tag", true}, {"moveXEvents", {event(2, 3, 1, 2), event(0, 1, 0, 1)}}}};
  line["eventLayers"][1]["moveXEvents"][0]["linkgroup"] = 7;
  Files files = sample_files(chart);
  files["info.yml"] = "tip: 'yes: no'\ntags: [a, b]\nformat: pec\n";
  files["info.txt"] += "Length: 10\n";
  fix(zip_of(files));

  const Files written = files_in(out);
  const Json fixed = Json::parse(written.at("chart.json"));
  EXPECT_EQ(fixed["plugin"], chart["plugin"]);
  EXPECT_EQ(fixed["META"]["duration"], 1.5);
  EXPECT_EQ(fixed.at("/judgeLineList/0/Group"_json_pointer), 3);
  EXPECT_EQ(fixed.at("/judgeLineList/0/notes/0/remark"_json_pointer), "mine");
  EXPECT_EQ(fixed.at("/judgeLineList/0/eventLayers/1/tag"_json_pointer), true);
  EXPECT_EQ(fixed.at("/judgeLineList/0/eventLayers/1/moveXEvents/1/linkgroup"_json_pointer), 7);
  EXPECT_THAT(written.at("info.yml"), HasSubstr("tip: \"yes: no\"\ntags: [\"a\", \"b\"]\n"));
  EXPECT_THAT(written.at("info.yml"), testing::Not(HasSubstr("format")));
  EXPECT_THAT(written.at("info.txt"), HasSubstr("Length: 10\n"));
}

TEST_F(Fix, MakesAFlatPackageOfRpeJsonFromNestedPec) {
  Files files = sample_files();
  files.erase("chart.json");
  files["Chart.pec"] = "187.5\nbp 0 120\ncv 0 0 14\nca 0 0 -120\nn1 0 8 0 1 0\n";
  Json extra = Json::parse(R"({"bpm": 120, "effects": [{"start": [0, 0, 1], "end": [1, 0, 1],
                               "shader": "/Glow.GLSL", "x": 1.50}]})");
  files["extra.json"] = extra.dump();
  files["info.txt"] += "Illustrator: Sample\n";
  files["glow.glsl"] = "void main() {}";
  const FixResult result = fix(raw_zip(entries_of(files, "top\\")), " r2");

  const Files written = files_in(out);
  EXPECT_THAT(written,
              ElementsAre(Key("Chart.json"), Key("cover.png"), Key("extra.json"), Key("glow.glsl"),
                          Key("info.txt"), Key("info.yml"), Key("song.wav")));
  EXPECT_EQ(written.at("song.wav"), files["song.wav"]);
  extra["effects"][0]["shader"] = "/glow.glsl";
  EXPECT_EQ(Json::parse(written.at("extra.json")), extra);
  EXPECT_THAT(fired(result.inspection), testing::IsEmpty());
  const Chart& chart = *result.inspection.chart;
  EXPECT_EQ(chart.format, ChartFormat::rpe);
  EXPECT_EQ(chart.meta.name, "群青 r2");
  EXPECT_EQ(result.inspection.series, "42");
  EXPECT_NEAR(result.inspection.offset_seconds, 0.0125, 1e-9);
  EXPECT_EQ(chart.lines.at(0).notes.at(0).visible_seconds, 1);
  EXPECT_EQ(result.changes.counts().at(Change::converted_to_rpe), 1);
}

TEST_F(Fix, TurnsOnUniformScaleOnlyWhereItStretchesNoNote) {
  const auto turns_it_on = [&](double far_size, double note_size) {
    Json chart = sample_chart();
    Json& line = chart["judgeLineList"][0];
    line["notes"][0] = hold(4, 6);
    line["notes"][0]["size"] = note_size;
    line["sizeControl"] += {{"x", 500}, {"size", far_size}, {"easing", 1}};
    const FixResult result = fix(zip_of(sample_files(chart)));
    EXPECT_TRUE(result.inspection.info.hold_partial_cover);
    EXPECT_EQ(result.changes.counts().contains(Change::uniform_scale_set),
              result.inspection.info.note_uniform_scale);
    return result.inspection.info.note_uniform_scale;
  };
  EXPECT_TRUE(turns_it_on(2, 1));
  EXPECT_FALSE(turns_it_on(2, 2));
  EXPECT_FALSE(turns_it_on(1, 1));
}

TEST_F(Fix, KeepsWhatTheCharterSetInInfoYml) {
  Json chart = sample_chart();
  chart["judgeLineList"][0]["sizeControl"] += {{"x", 500}, {"size", 2}, {"easing", 1}};
  Files files = sample_files(chart);
  const std::string kept =
      "holdPartialCover: false\nlineLength: 4\nnoteUniformScale: false\nuseRpe170Speed: false\n"
      "previewStart: 2.5\nid: 12\ncreated: 2024-01-31T12:00:00Z\n";
  files["info.yml"] = kept;
  EXPECT_THAT(fix(zip_of(files)).changes.counts(), ElementsAre(Key(Change::info_written)));
  EXPECT_THAT(files_in(out).at("info.yml"), testing::EndsWith(kept));
}

TEST_F(Fix, GivesEachClearValueOfInfoYmlItsTypeEvenInABrokenFile) {
  Files files = sample_files();
  files["info.yml"] =
      "holdPartialCover: no\nid: '12'\nuploader: me\ntags: a, b\nlineLength: 3\nlineLength: 4,5\n"
      "forceAspectRatio: yes\ntip: Re: Start\npreviewStart: 60\n";
  const FixResult result = fix(zip_of(files));
  EXPECT_THAT(fired(result.inspection), ElementsAre());
  EXPECT_THAT(result.changes.counts(), testing::Contains(Key(Change::info_repaired)));
  EXPECT_THAT(files_in(out).at("info.yml"),
              testing::EndsWith("holdPartialCover: false\nlineLength: 4.5\nforceAspectRatio: true\n"
                                "tip: \"Re: Start\"\ntags: [\"a\", \"b\"]\nid: 12\n"));
}

TEST_F(Fix, KeepsEachTextEventsFontAndItsFile) {
  Json chart = sample_chart();
  const std::vector<Json> fonts{"cmdysj", "a.woff2", 7, "cmdysj"};
  Json& events = chart["judgeLineList"][0]["extended"]["textEvents"];
  for (const Json& font : fonts) {
    const auto beat = static_cast<int>(events.size());
    events += event(beat, beat + 1, 0, 0);
    events.back().update({{"start", "a"}, {"end", "a"}, {"font", font}});
  }
  Files files = sample_files(chart);
  files["a.woff2"] = "wOF2";
  EXPECT_EQ(fix(zip_of(files)).inspection.findings.count(Rule::asset_unused), 0);

  const Files written = files_in(out);
  EXPECT_EQ(written.at("a.woff2"), "wOF2");
  const Json fixed = Json::parse(written.at("chart.json"))["judgeLineList"][0]["extended"];
  for (std::size_t i = 0; i < fonts.size(); ++i)
    EXPECT_EQ(fixed["textEvents"][i]["font"], fonts[i]);
}

TEST_F(Fix, KeepsAGifMoving) {
  const auto fixed_files = [&](const std::vector<int>& delays, const Json& events) {
    Json chart = sample_chart();
    Json& line = chart["judgeLineList"][0];
    set_texture(line, "a.gif");
    line["isGif"] = true;
    line["extended"]["gifEvents"] = events;
    Files files = sample_files(chart);
    files["a.gif"] = gif_bytes(delays);
    EXPECT_THAT(fired(fix(zip_of(files)).inspection), ElementsAre());
    return files_in(out);
  };
  for (const Json& events : {Json::array(), Json()}) {
    const Files written = fixed_files({5, 0}, events);
    EXPECT_THAT(written.at("chart.json"), HasSubstr(R"("gifEvents":[])"));
    EXPECT_EQ(written.at("a.gif"), gif_bytes({5, 0}));
  }
  const Files delayed = fixed_files({0, -1, 0}, Json::array({event(0, 1, 0, 1)}));
  EXPECT_THAT(delayed.at("chart.json"), HasSubstr(R"("gifEvents":[{)"));
  EXPECT_EQ(delayed.at("a.gif"), gif_bytes({10, 10, 10}));
  EXPECT_THAT(fixed_files({0}, Json::array()).at("chart.json"),
              testing::Not(HasSubstr("gifEvents")));
}

TEST_F(Fix, KeepsAControlOfTwoNodesAndATextEasingThatIsSafe) {
  Json chart = sample_chart();
  Json& line = chart["judgeLineList"][0];
  // Phira would drop it only once it is sorted, and its easing of 0 is written as 1.
  line["posControl"] = {{{"x", 400}, {"pos", 3}, {"easing", 5}},
                        {{"x", 0}, {"pos", 1}, {"easing", 0}}};
  line["extended"]["textEvents"] += event(0, 1, "", "hi", 21);
  const FixResult result = fix(zip_of(sample_files(chart)));
  EXPECT_THAT(fired(result.inspection), ElementsAre());
  const Line& fixed = result.inspection.chart->lines.at(0);
  EXPECT_EQ(control_at(fixed.pos_control, 200), 1.5);
  EXPECT_EQ(control_at(fixed.pos_control, 900), 3);
  EXPECT_EQ(fixed.text.at(0).curve.easing, 21);
}

TEST_F(Fix, ShowsTheNotesOfAPecLineWithAnAlphaCodeAndKeepsItsFades) {
  const FixResult result = fix("175\nbp 0 60\ncv 0 0 1\nca 0 0 200\ncf 0 0 5 -50\nca 0 7 -1\n");
  const Line& line = result.inspection.chart.value().lines.at(0);
  EXPECT_EQ(summed_value_at(line, &Layer::alpha, 2), 100);
  EXPECT_EQ(summed_value_at(line, &Layer::alpha, 4.5), 0);
  EXPECT_EQ(summed_value_at(line, &Layer::alpha, 6), 0);
  EXPECT_EQ(summed_value_at(line, &Layer::alpha, 8), -1);
}

TEST_F(Fix, RepairsExtraJsonWhereItsMeaningIsClear) {
  Files files = sample_files();
  files["extra.json"] = R"({"effects": [{"start": [1.5, 0, 1], "end": 2, "shader": "radial_blur",
                            "global": null, "zIndex": 3, "vars": {"a": [], "b": [9, 8, 7]}}]})";
  const FixResult result = fix(zip_of(files));
  EXPECT_EQ(Json::parse(files_in(out).at("extra.json")), Json::parse(R"({
      "bpm": [{"time": [0, 0, 1], "bpm": 120}],
      "effects": [{"start": [1, 1, 2], "end": 2, "shader": "radialBlur", "zIndex": 3,
                   "vars": {"b": [9, 8, 7, 255]}}]})"));
  EXPECT_EQ(result.changes.counts().at(Change::extra_repaired), 5);
  EXPECT_EQ(result.changes.counts().at(Change::extra_tempo_added), 1);
  EXPECT_THAT(fired(result.inspection), ElementsAre("extra-invalid!"));
  EXPECT_EQ(first_finding(result.inspection, Rule::extra_invalid).place.pointer, "/effects/0/end");
}

TEST_F(Fix, ShiftsTheOffsetInMetaByWholeMilliseconds) {
  write_bytes(in, zip_of(sample_files()));
  const FixResult result =
      fix_for_phira({.input = {.path = in}, .output = out, .offset_shift_seconds = -0.0494});
  EXPECT_EQ(result.inspection.chart.value().offset_seconds, -0.049);
  EXPECT_EQ(result.inspection.info.offset_seconds, 0);
  EXPECT_EQ(result.changes.counts().at(Change::offset_shifted), 1);
}

TEST_F(Fix, AnyNameStaysTextInInfoYml) {
  for (const std::string name : {"null", "1e3", "a: b #c", "\"\\\n- x", "\u0085\u2028~"}) {
    Json chart = sample_chart();
    chart["META"]["name"] = name;
    chart["META"]["composer"] = name;
    Files files = sample_files(chart);
    files.erase("info.txt");
    const FixResult result = fix(zip_of(files));
    EXPECT_EQ(result.inspection.info.name, name);
    EXPECT_THAT(fired(result.inspection), ElementsAre());
  }
}

TEST_F(Fix, ReadsALoneCarriageReturnInInfoYmlAsALineEnd) {
  Files files = sample_files();
  files["info.yml"] = "chart:\r*h: 1\n";
  EXPECT_THAT(fired(fix(zip_of(files)).inspection), ElementsAre());
  files["info.yml"] = "level:\rtip: x\r";
  fix(zip_of(files));
  EXPECT_THAT(files_in(out).at("info.yml"), testing::EndsWith("\ntip: \"x\"\n"));
}

TEST_F(Fix, GivesTheSameBytesEachTimeAndOnItsOwnOutput) {
  fix(zip_of(sample_files()));
  const std::string first = read_bytes(out);
  fix(zip_of(sample_files()));
  EXPECT_EQ(read_bytes(out), first);
  fix(first);
  EXPECT_EQ(read_bytes(out), first);
}

TEST_F(Fix, ListsWhatItCannotMend) {
  Json chart = sample_chart();
  chart["judgeLineList"][0]["Texture"] = "gone.png";
  const FixResult result = fix(zip_of(sample_files(chart)));
  EXPECT_TRUE(result.is_written);
  EXPECT_THAT(fired(result.inspection), ElementsAre("asset-missing!"));
}

TEST_F(Fix, WritesNothingForAPackageWithErrors) {
  Files files = sample_files();
  files.erase("song.wav");
  const FixResult result = fix(zip_of(files));
  EXPECT_FALSE(result.is_written);
  EXPECT_THAT(fired(result.inspection), ElementsAre("music-missing"));
  EXPECT_FALSE(std::filesystem::exists(out));
}

TEST_F(Fix, NeverTouchesItsInput) {
  const std::string bytes = zip_of(sample_files());
  write_bytes(in, bytes);
  EXPECT_THROW(fix_for_phira({{in}, folder / "./in.pez"}), std::runtime_error);
  EXPECT_THROW(fix_for_phira({{folder / ""}, out}), std::runtime_error);
  EXPECT_THROW(fix_for_phira({{in}, folder / "absent/out.pez"}), std::runtime_error);
  EXPECT_EQ(read_bytes(in), bytes);
}

}  // namespace
}  // namespace chartd::test
