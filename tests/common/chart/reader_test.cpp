#include <gmock/gmock.h>

#include "common/chart/event_value.hpp"
#include "common/chart/rpe/rpe_writer.hpp"
#include "common/check/report.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/property.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// "line:column message" of the one syntax error.
std::string syntax_error(const std::string& text) {
  const Inspection found = inspect_bytes(text);
  EXPECT_EQ(found.findings.count(Rule::chart_syntax), 1) << text;
  const Finding& finding = first_finding(found, Rule::chart_syntax);
  return fmt::format("{}:{} {}", finding.place.text_line.value(), finding.place.text_column.value(),
                     finding.message.english);
}

TEST(JsonSyntax, AFaultHasItsLineColumnAndCause) {
  EXPECT_THAT(syntax_error("{\n \"群青\": [1 2]}"),
              HasSubstr("2:11 The JSON cannot go on with \"2]}\""));
  EXPECT_THAT(syntax_error("{\"a\": 1\n \"b\\\"\": 2}"), HasSubstr("2:2 "));
  EXPECT_THAT(syntax_error("{\"a\": NaN}"), HasSubstr("1:7 The JSON cannot go on with \"NaN}\""));
  EXPECT_THAT(syntax_error("{\"a\": [1,\n2"), HasSubstr("2:2 The JSON stops in the middle"));
  EXPECT_THAT(syntax_error("{ // note\n}"), HasSubstr("1:3 JSON allows no comments"));
  EXPECT_THAT(syntax_error(R"({"a": "c:\x"})"), HasSubstr("1:11 A string has a bad escape"));
  EXPECT_THAT(syntax_error("{} {}"), HasSubstr("1:4 "));
}

TEST(JsonSyntax, IsCheckedInFieldsThatNothingReads) {
  const std::string rest = sample_chart().dump().substr(1);
  for (const char* value :
       {"tru", "nul", "01", "1x", "00", "1.", "1.0.0", "1.0x", "-", "1e999", "[1,,2]", "[1}",
        "{\"a\" 1}", "{1:2}", R"("\ud800")", R"({"\q":1})", "[nullx]", "'a'"}) {
    EXPECT_THAT(fired(inspect_bytes(fmt::format("{{\"x\":{},{}", value, rest))),
                ElementsAre("chart-syntax"))
        << value;
  }
  for (const char* value :
       {"123456789012345678901234567890", "-0.0e-999", R"("\ud83c\udfb5")", "[[],{}]"}) {
    EXPECT_THAT(fired(inspect_bytes(fmt::format("{{\"x\":{},{}", value, rest))), ElementsAre())
        << value;
  }
}

TEST(JsonSyntax, ShortAndLongWholeNumbersAreReadAlike) {
  for (const char* after : {"", " ", "\t", "\r\n", ".0", "e0"}) {
    for (const int number : {0, 7, 10, 999, 1000, 9999, 10'000, 123'456, -3}) {
      const Inspection found = inspect_bytes(fmt::format(
          R"({{"META":{{"offset":{}{}}},"BPMList":[{{"bpm":60,"startTime":[0,0,1]}}],"judgeLineList":[]}})",
          number, after));
      EXPECT_DOUBLE_EQ(found.chart.value().offset_seconds, number / 1000.0) << number << after;
    }
  }
}

TEST(JsonSyntax, AgreesWithAnotherParserOnDamagedCharts) {
  // In ASCII, since the reader mends broken UTF-8 and the other parser does not.
  const std::string clean = sample_chart().dump(-1, ' ', true);
  check_property(1500, [&] {
    constexpr std::string_view kBytes = "{}[]\",:\\ 0-.eEtn";
    std::string text = clean;
    for (int edits = any_int(1, 2); edits > 0; --edits) {
      text.replace(any_int(1, static_cast<int>(text.size()) - 1), any_int(0, 2), any_int(0, 1),
                   kBytes[any_int(0, kBytes.size() - 1)]);
    }
    Findings findings;
    const Limits limits;
    ChartReading reading{"", limits, findings};
    read_chart(text, reading);
    RC_ASSERT(Json::accept(text) == (findings.count(Rule::chart_syntax) == 0));
  });
}

TEST(RpeReader, IntegersInDisguiseAndMissingFieldsGiveTheSameChart) {
  Json chart = sample_chart();
  Json& line = chart["judgeLineList"][0];
  line.update({{"isCover", true}, {"father", -1.0}, {"zOrder", "0"}, {"extended", nullptr}});
  line["notes"][0] = {{"type", 1.0},
                      {"startTime", {3.5, "1", 2.0}},
                      {"positionX", "0"},
                      {"isFake", false},
                      {"alpha", 256.0}};
  chart["META"]["RPEVersion"] = "162";
  const Inspection odd = inspect_bytes(chart.dump());
  EXPECT_THAT(fired(odd), ElementsAre("field-missing!", "field-type!"));
  EXPECT_EQ(write_rpe(*odd.chart), write_rpe(*inspect_bytes(sample_chart().dump()).chart));
}

TEST(RpeReader, OfTwoEqualKeysTheLastWinsHoweverItIsSpelled) {
  std::string text = sample_chart().dump();
  text.insert(text.size() - 1, R"(,"BPM\u004cist":[{"bpm":1,"bpm":60,"startTime":[0,0,1]}])");
  EXPECT_EQ(inspect_bytes(text).chart.value().lines.at(0).notes.at(0).time, 4);
}

TEST(RpeReader, ReadsEveryFieldThatItWrites) {
  Json chart = sample_chart();
  Json& json = chart["judgeLineList"][0];
  json.update({{"Texture", "a.gif"},
               {"isGif", true},
               {"anchor", {0, 1}},
               {"attachUI", "combonumber"},
               {"zOrder", -3},
               {"isCover", 0},
               {"bpmfactor", 2},
               {"rotateWithFather", true}});
  json["yControl"] += {{"x", 5}, {"y", 2}, {"easing", 3}};
  json["extended"] = {{"colorEvents", Json::array({event(0, 1, {1, 2, 3}, {4, 5, 6})})},
                      {"textEvents", Json::array({event(0, 1, "a\n", "群")})}};
  json["notes"][0].update(
      {{"color", {7, 8, 9}}, {"judgeArea", 2}, {"hitsound", "h.wav"}, {"above", 0}});
  const Chart first = inspect_bytes(chart.dump()).chart.value();
  for (const Chart& read : {first, inspect_bytes(write_rpe(first)).chart.value()}) {
    const Line& line = read.lines.at(0);
    EXPECT_EQ(line.texture, "a.gif");
    EXPECT_TRUE(line.is_gif && line.rotate_with_father && !line.is_cover);
    EXPECT_THAT(line.anchor, ElementsAre(0, 1));
    EXPECT_EQ(line.attached_ui, AttachedUi::combo_number);
    EXPECT_EQ(line.z_order, -3);
    EXPECT_EQ(control_at(line.y_control, 0), 2);
    EXPECT_THAT(line.color.at(0).end, ElementsAre(4, 5, 6));
    EXPECT_EQ(line.text.at(0).start, "a\n");
    const Note& note = line.notes.at(0);
    EXPECT_EQ(note.time, 4);
    EXPECT_THAT(note.tint.value(), ElementsAre(7, 8, 9));
    EXPECT_EQ(note.judge_area, 2);
    EXPECT_EQ(read.hitsounds.at(note.hitsound), "h.wav");
    EXPECT_FALSE(note.above);
  }
}

TEST(RpeReader, ReportsAllErrorsInOnePassEachWithItsPlace) {
  Json chart = sample_chart();
  Json& line = chart["judgeLineList"][0];
  line["eventLayers"] = {nullptr, {{"speedEvents", Json::array({event(3.25, 4, "slow", 1)})}}};
  line["notes"] += nullptr;
  line["father"] = 0;
  const Inspection found = inspect_bytes(chart.dump());
  EXPECT_EQ(found.findings.count(Rule::chart_structure), 2);
  EXPECT_EQ(found.findings.count(Rule::father_cycle), 1);
  const Place& place = first_finding(found, Rule::chart_structure).place;
  EXPECT_EQ(place.pointer, "/judgeLineList/0/eventLayers/1/speedEvents/0/start");
  EXPECT_EQ(place.line, 0);
  EXPECT_EQ(place.layer, 1);
  EXPECT_EQ(place.beat, 3.25);
  EXPECT_EQ(place.seconds, 1.625);
}

TEST(RpeReader, WhatPhiraRefusesHasItsPlaceToo) {
  Json chart = sample_chart();
  Json& speed = chart["judgeLineList"][0]["eventLayers"][0]["speedEvents"];
  speed += event(3.25, 4, 1, 1);
  speed[1]["bezier"] = nullptr;
  chart["judgeLineList"][0]["notes"][0].erase("size");
  const Inspection found = inspect_bytes(chart.dump());
  const Place& null = first_finding(found, Rule::field_type).place;
  EXPECT_EQ(null.pointer, "/judgeLineList/0/eventLayers/0/speedEvents/1/bezier");
  EXPECT_EQ(std::tuple(null.line, null.layer, null.beat), std::tuple(0U, 0U, 3.25));
  const Place& missing = first_finding(found, Rule::field_missing).place;
  EXPECT_EQ(std::tuple(missing.pointer, missing.seconds),
            std::tuple("/judgeLineList/0/notes/0", 2));
}

TEST(PecReader, EasesFromTheCurrentValueInOrderOfTime) {
  const Inspection found = inspect_bytes(
      "\r\n75\r\ncr 1 2 4 90 1\r\nN1\t1 4 512 2 1 #2\r\n& 0.5\r\ncd 1 2 10\r\ncr 1 3 4 0 1\r\nbp 0 "
      "60");
  EXPECT_EQ(found.offset_seconds, -0.1);
  const Line& line = found.chart.value().lines.at(1);
  EXPECT_EQ(summed_value_at(line, &Layer::rotate, 2.5), 30);
  EXPECT_EQ(summed_value_at(line, &Layer::rotate, 3.5), 25);
  const Note& note = line.notes.at(0);
  EXPECT_EQ(std::tuple(note.time, note.x, note.speed, note.size, note.above, note.fake),
            std::tuple(4, 337.5, 2, 0.5, false, true));
  EXPECT_EQ(first_finding(found, Rule::event_overlap).place.text_line, 7);
}

TEST(PecReader, AFaultHasItsLineAndColumn) {
  EXPECT_THAT(syntax_error("0\nbp 0 120\ncv 0 1,5 2"),
              HasSubstr("3:6 \"1,5\" is not a usable number"));
  EXPECT_THAT(syntax_error("0\nbp 0 120\nn2 0 1 2\n# 1"), HasSubstr("3:9 The line ends early"));
  EXPECT_THAT(syntax_error("0\nbp 0 120\n zz 1"), HasSubstr("3:2 \"zz\" is not a PEC command"));
  EXPECT_THAT(syntax_error("0\nbp 0 120\n# 1"), HasSubstr("3:1 \"#\" follows no note"));
  EXPECT_THAT(fired(inspect_bytes("0\nbp 0 120\nn1 -1 0 0 1 0")), ElementsAre("chart-structure"));
  EXPECT_THAT(fired(inspect_bytes("0\nn1 0 0 0 1 0")), ElementsAre("bpm-invalid"));
}

TEST(OfficialReader, Version3473IsReadAs3) {
  Json chart = Json::parse(read_bytes(vector_path("same-official-3.json")));
  const std::string as_3 = write_rpe(inspect_bytes(chart.dump()).chart.value());
  chart["formatVersion"] = 3473;
  EXPECT_EQ(write_rpe(inspect_bytes(chart.dump()).chart.value()), as_3);
}

TEST(OfficialReader, EachLineHasItsOwnBpmAndNotesAboveComeFirst) {
  const Inspection found = inspect_bytes(R"({"judgeLineList": [{"bpm": 120}, {"bpm": 60,
      "notesBelow": [{"type": 3, "time": 32, "holdTime": 0, "positionX": 0, "speed": 9}],
      "notesAbove": [{"type": 2, "time": 64, "positionX": 0}]}], "formatVersion": 3, "offset": 0.5})");
  const auto& notes = found.chart.value().lines.at(1).notes;
  EXPECT_EQ(std::tuple(notes.at(0).type, notes.at(0).time), std::tuple(NoteType::drag, 2));
  EXPECT_EQ(std::tuple(notes.at(1).time, notes.at(1).speed), std::tuple(1, 1));
  EXPECT_EQ(found.offset_seconds, 0.5);
  EXPECT_EQ(first_finding(found, Rule::hold_length).place.pointer, "/judgeLineList/1/notesBelow/0");
  EXPECT_THAT(fired(inspect_bytes(R"({"formatVersion": 2, "offset": 0, "judgeLineList": []})")),
              ElementsAre("chart-structure"));
  EXPECT_THAT(fired(inspect_bytes(R"({"formatVersion": 1, "offset": 0, "judgeLineList": [{}]})")),
              ElementsAre("bpm-invalid"));
}

}  // namespace
}  // namespace chartd::test
