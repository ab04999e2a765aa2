#include "tests/common/check/rule_cases.hpp"
#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

Json one(const Json& item) { return Json::array({item}); }

/// Lines that each move and have a note at a time of their own, each the father of the next.
void chain_fathers(Sample& sample, int count) {
  sample.settings.rule_severity = {"tap-doubled=off"};
  for (int i = 1; i < count; ++i) {
    sample.line(i) = {{"Name", ""}, {"Texture", "line.png"}, {"isCover", 1}, {"father", i - 1}};
    sample.line(i)["eventLayers"][0]["moveXEvents"] = one(event(0, 20, 0, 0.01));
    sample.line(i)["notes"] = one(note(5 + i / 128.0));
  }
}

void use_song(Sample& sample, double delay_seconds, double stretch) {
  sample.files = song_files(15, delay_seconds, stretch);
  sample.chart = Json::parse(sample.files["chart.json"]);
  sample.is_deep = true;
}

/// Line 1, which has no notes, starts to move at beat 2 and to show at beat `shown_from`.
void add_late_line(Sample& sample, double shown_from) {
  sample.line(1) = sample_line();
  Json& layer = sample.line(1)["eventLayers"][0];
  layer["moveXEvents"] = one(event(2, 3, 5, 6));
  layer["alphaEvents"] = {event(0, 1, 0, 0), event(shown_from, 4, 0, 255)};
}

}  // namespace

// clang-format off
std::vector<RuleCase> chart_cases() {
  return {
  {"chart-syntax", "json", [](Sample& s, bool on) {
     s.edit_chart_text = [on](std::string& text) { text.insert(1, on ? "\"x\":[1,]," : "\"x\":[1],"); };
   }, "no comma before ]"},
  {"chart-structure", "no lines", [](Sample& s, bool on) { if (on) s.chart.erase("judgeLineList"); },
   "no judgeLineList"},
  {"chart-structure", "no time", [](Sample& s, bool on) { s.tap().erase(on ? "startTime" : "other"); },
   "notes[0] has no startTime"},
  {"chart-structure", "text", [](Sample& s, bool on) { s.tap()[on ? "speed" : "remark"] = "fast"; },
   "speed is \"fast\""},
  {"chart-structure", "huge", [](Sample& s, bool on) { s.tap()["visibleTime"] = on ? 1e39 : 1e38; },
   "too large"},
  {"bpm-invalid", "zero", [](Sample& s, bool on) { s.chart["BPMList"][0]["bpm"] = on ? 0 : 30; },
   "bpm is 0"},
  {"bpm-invalid", "none", [](Sample& s, bool on) { if (on) s.chart["BPMList"].clear(); }, "no BPM"},
  {"bpm-invalid", "factor", [](Sample& s, bool on) { s.line()["bpmfactor"] = on ? -1 : 1; },
   "bpmfactor is -1"},
  {"father-cycle", "of two", [](Sample& s, bool on) {
     s.line(1) = s.line(2) = sample_line();
     s.line(1)["father"] = 2;
     s.line(2)["father"] = on ? 1 : 0;
   }, "1 → 2 → 1"},
  {"chart-preamble!", "space", [](Sample& s, bool on) {
     s.edit_chart_text = [on](std::string& text) { text.insert(on ? 0 : 1, "\r\n"); };
   }, "white space"},
  {"chart-preamble!", "gbk", [](Sample& s, bool on) {
     s.edit_chart_text = [on](std::string& text) { text = encoded(text, on ? "GBK" : "UTF-8"); };
   }, "GBK", {}, {"text-encoding"}},
  {"field-missing!", "note", [](Sample& s, bool on) { s.tap().erase(on ? "yOffset" : "tint"); },
   "no yOffset"},
  {"field-missing!", "line", [](Sample& s, bool on) { s.line().erase(on ? "isCover" : "father"); },
   "no isCover"},
  {"field-missing!", "offset", [](Sample& s, bool on) {
     s.chart["META"].erase(on ? "offset" : "RPEVersion");
   }, "META has no offset"},
  {"field-type!", "float", [](Sample& s, bool on) { s.tap()["alpha"] = on ? Json(255.0) : Json(256); },
   "alpha is 255.0"},
  {"field-type!", "boolean", [](Sample& s, bool on) { s.tap()["isFake"] = on ? Json(false) : Json(0); },
   "isFake is false"},
  {"field-type!", "numerator", [](Sample& s, bool on) {
     s.list("rotateEvents")[0]["startTime"] = on ? Json{0, -1, 2} : Json{-1, 1, 2};
   }, "startTime[1] is -1"},
  {"field-type!", "interface", [](Sample& s, bool on) {
     s.line(1) = sample_line();
     s.line(1)["attachUI"] = on ? "clock" : "bar";
   }, "\"clock\""},
  {"beat-denominator!", "zero", [](Sample& s, bool on) { s.tap()["startTime"] = {4, 0, on ? 0 : 7}; },
   "[4, 0, 0]"},
  {"bpm-order", "unsorted", [](Sample& s, bool on) {
     s.chart["BPMList"][1] = {{"bpm", 100}, {"startTime", beat(3)}};
     s.chart["BPMList"][2] = {{"bpm", 100}, {"startTime", beat(on ? 2 : 3)}};
   }, "after the one at beat 3:0/1"},
  {"bpm-order", "late", [](Sample& s, bool on) { s.chart["BPMList"][0]["startTime"] = {0, on ? 1 : 0, 4}; },
   "not at beat 0"},
  {"note-type!", "five", [](Sample& s, bool on) { s.tap()["type"] = on ? 5 : 4; }, "type is 5"},
  {"father-range!", "past the end", [](Sample& s, bool on) {
     s.line(1) = sample_line();
     s.line(1)["father"] = on ? 2 : 0;
   }, "line 2"},
  {"bpmfactor-ignored", "with notes", [](Sample& s, bool on) {
     s.line(1) = sample_line();
     s.line(on ? 0 : 1)["bpmfactor"] = 2;
   }, "bpmfactor is 2"},
  {"feature-unsupported", "skew", [](Sample& s, bool on) {
     s.line()["skewControl"] = one({{"x", 0}, {"skew", on ? 5 : 0}, {"easing", 1}});
   }, "skewControl"},
  {"feature-unsupported", "anchor", [](Sample& s, bool on) { s.line()["anchor"] = {on ? 0 : 0.5, 0.5}; },
   "anchor"},
  {"check-incomplete", "moving chain", [](Sample& s, bool on) { chain_fathers(s, on ? 1200 : 100); },
   "moving fathers"},
  {"event-list-empty!", "later", [](Sample& s, bool on) {
     s.list(on ? "rotateEvents" : "speedEvents", 1) = Json::array();
   }, "crashes"},
  {"event-list-empty", "earlier", [](Sample& s, bool on) {
     s.list("rotateEvents") = Json::array();
     if (on) s.list("rotateEvents", 1) = one(event(0, 1, 0, 0));
   }, "drops the later layers"},
  {"event-order", "events", [](Sample& s, bool on) {
     s.list("moveXEvents") = {event(0, 1, 0, 1), event(on ? 3 : 1, on ? 4 : 2, 1, 2), event(2, 3, 2, 3)};
   }, "after the one at beat 3:0/1"},
  {"event-order", "control", [](Sample& s, bool on) {
     for (const int x : {5, on ? 4 : 5}) s.line()["sizeControl"] += {{"x", x}, {"size", 1}, {"easing", 1}};
   }, "sizeControl"},
  {"event-late-start", "value", [](Sample& s, bool on) {
     s.list("moveXEvents") = one(event(1, 2, 5, on ? 6 : 5));
   }, "first move X event"},
  {"event-late-start", "speed", [](Sample& s, bool on) {
     s.list("speedEvents", 1) = one(event(1, 2, on ? 1 : 0, on ? 1 : 0));
   }, "first speed event"},
  {"event-late-start", "only if the line shows", [](Sample& s, bool on) { add_late_line(s, on ? 1.9 : 2); },
   "first move X event"},
  {"event-late-start", "or its notes", [](Sample& s, bool on) {
     add_late_line(s, 2);
     s.line(1)["notes"] = one(note(5, 300));
     s.line(1)["notes"][0]["visibleTime"] = on ? 2 : 1;
   }, "first move X event"},
  {"event-late-start", "or its child", [](Sample& s, bool on) {
     add_late_line(s, 2);
     s.line(2) = sample_line();
     s.line(2)["father"] = on ? 1 : -1;
   }, "first move X event"},
  {"event-reversed", "ends first", [](Sample& s, bool on) {
     s.list("moveXEvents") += event(2, on ? 1.5 : 2, 0, 5);
   }, "ends at beat 1:1/2"},
  {"event-overlap", "by a little", [](Sample& s, bool on) {
     s.list("moveXEvents") += event(on ? 0.99 : 1, 2, 0, 5);
   }, "from beat 0:0/1 to 1:0/1"},
  {"event-overlap", "of steady events", [](Sample& s, bool on) {
     s.list("moveXEvents") += event(0.5, 2, on ? 5 : 0, on ? 5 : 0);
   }, "move X"},
  {"event-overlap", "but not of duplicates", [](Sample& s, bool on) {
     s.list("moveXEvents") = {event(0, 1, 0, 5, 4), event(0, 1, 0, 5, on ? 5 : 4)};
   }, "move X"},
  {"event-overlap", "nor in PEC", [](Sample& s, bool on) {
     s.files["info.txt"] += "Illustrator: Sample\n";
     s.edit_chart_text = [on](std::string& text) {
       text = "175\nbp 0 120\ncv 0 0 10\ncp 0 0 1024 300\ncd 0 0 0\nca 0 0 255\nn1 0 4 0 1 0\n# 1\n& 1\n"
              "cm 0 1 2 1024 300 1\ncm 0 1 2 1024 " + std::string(on ? "310" : "300") + " 1\n";
     };
   }, "This move event"},
  {"easing-unknown", "thirty", [](Sample& s, bool on) {
     s.list("moveXEvents") = {event(0, 1, 0, 5, on ? 30 : 29), event(1, 2, 5, 5, 449), event(2, 3, 5, 0, 0)};
   }, "easing 30"},
  {"text-overshoot!", "back", [](Sample& s, bool on) {
     s.line()["extended"]["textEvents"] = {event(0, 1, "", "hi", on ? 20 : 26), event(1, 2, "a", "b", 20)};
   }, "easing 20"},
  {"alpha-range", "two layers", [](Sample& s, bool on) {
     s.list("alphaEvents") = one(event(0, 2, 250, 0));
     s.list("alphaEvents", 1) = one(event(0, on ? 1 : 2, 0, 250));
   }, "alpha reaches 375"},
  {"speed-easing-degenerate", "in-out", [](Sample& s, bool on) {
     s.list("speedEvents") += event(8, 9, 10, 5, on ? 7 : 5);
   }, "played as linear"},
  {"speed-easing-degenerate", "wide swing", [](Sample& s, bool on) {
     s.list("speedEvents") += event(8, 9, 10, 5, 7);
     s.list("speedEvents")[1]["easingRight"] = on ? 0.99 : 0.7;
   }, "swings the speed by 50 times"},
  {"speed-bezier", "ignored", [](Sample& s, bool on) {
     s.list(on ? "speedEvents" : "moveXEvents")[0]["bezier"] = 1;
   }, "ignored"},
  {"speed-bezier!", "with the new speeds", [](Sample& s, bool on) {
     s.files["info.yml"] = "useRpe170Speed: true\n";
     s.list("speedEvents")[0]["bezier"] = on ? 1 : 0;
   }, "ignored"},
  // From beat 3 to 4, in quad gains 0.5 s × change × (1/2 − 1/3) less than linear: 10 px for each 1.
  {"speed-model-divergence", "eased", [](Sample& s, bool on) {
     s.chart["META"]["RPEVersion"] = 170;
     s.list("speedEvents") = {event(0, 3, 5, 5), event(3, 4, 5, on ? 6.2 : 5.9, 5)};
   }, "In Phira (the linear model), at 1."},
  {"speed-model-divergence", "only while visible", [](Sample& s, bool on) {
     s.chart["META"]["RPEVersion"] = 170;
     s.list("speedEvents") = {event(0, 3, 5, 5, 1), event(3, 3.5, 5, 11, 5)};
     s.tap()["visibleTime"] = on ? 1 : 0.25;
   }, "30 px"},
  {"speed-model-divergence", "per beat", [](Sample& s, bool on) {
     s.list("speedEvents") = {event(0, on ? 2 : 3, 5, 5), event(on ? 2 : 3, 4, 5, 5, 5)};
   }, "In PhiZone Player (the per-beat model)"},
  {"floor-precision", "far", [](Sample& s, bool on) {
     s.list("speedEvents") = {event(0, 2, on ? 58400 : 58300, on ? 58400 : 58300), event(2, 3, 10, 10)};
   }, "7.01 million px"},
  {"note-out-of-music", "after", [](Sample& s, bool on) {
     s.notes() += note(20);
     s.chart["META"]["offset"] = on ? 5 : 0;
   }, "0.005 s after"},
  {"note-out-of-music", "before", [](Sample& s, bool on) {
     s.files["info.yml"] = "offset: -2.5\n";
     s.chart["META"]["offset"] = on ? 400 : 500;
   }, "0.100 s before"},
  {"hold-outlasts-music", "by the offset", [](Sample& s, bool on) {
     s.notes() += hold(18, 20);
     s.chart["META"]["offset"] = on ? 5 : 0;
   }, "0.005 s after"},
  {"event-after-music", "once a line", [](Sample& s, bool on) {
     s.list("moveXEvents") += event(on ? 22 : 20, 30, 0, 5);
     s.list("rotateEvents") += event(on ? 21 : 19, 30, 0, 5);
   }, "0.500 s after the music ends. The line has 2"},
  {"offset-mismatch", "late", [](Sample& s, bool on) { use_song(s, on ? 0.023 : 0.019, 1); }, "ms after the notes"},
  {"offset-mismatch", "early", [](Sample& s, bool on) { use_song(s, on ? -0.022 : -0.017, 1); }, "ms before the notes"},
  {"tempo-drift", "slower", [](Sample& s, bool on) { use_song(s, 0, on ? 1.002 : 1.0008); },
   "is 120, and is likely 119.7"},
  {"media-damaged!", "cut picture", [](Sample& s, bool on) {
     use_song(s, 0, 1);
     if (on) s.files["cover.png"].resize(5000);
   }, "The picture is damaged"},
  {"tap-doubled", "in time", [](Sample& s, bool on) { s.notes() += note(on ? 4.01 : 4.05, 20); }, "5.0 ms after a tap"},
  {"tap-doubled", "in place", [](Sample& s, bool on) { s.notes() += hold(4.01, 5); s.tap()["positionX"] = on ? 85 : 95; },
   "This hold"},
  {"too-many-fingers", "chord", [](Sample& s, bool on) {
     for (int i = 1; i < 7; ++i) s.notes() += note(4, 100 * i, on || i > 2 ? 1 : 4);
   }, "7 fingers"},
  {"too-many-fingers", "with holds down", [](Sample& s, bool on) {
     for (int i = 1; i < 6; ++i) s.notes() += hold(2, on ? 4.1 : 4);
     for (int i = 1; i < 6; ++i) s.notes()[i]["positionX"] = 100 * i;
   }, "6 fingers"},
  {"flicks-dense", "in time", [](Sample& s, bool on) {
     for (int i = 0; i < 5; ++i) s.notes() += note(6 + i * (on ? 0.0625 : 0.1), 0, 3);
   }, "31 ms apart"},
  {"flicks-dense", "in place", [](Sample& s, bool on) {
     s.notes() += note(6, 0, 3);
     s.notes() += note(6.05, on ? 150 : 170, 3);
   }, "25 ms apart"},
  {"hold-length", "zero", [](Sample& s, bool on) { s.notes() += hold(6, on ? 6 : 6.01); }, "beat 6:0/1"},
  {"note-overlap", "same place", [](Sample& s, bool on) { s.notes() += note(4, on ? 0.5 : 2); },
   "lies on a tap"},
  {"note-overlap", "two lines", [](Sample& s, bool on) {
     s.line(1) = sample_line();
     s.line(1)["notes"] += hold(4, 5);
     s.line(1)["notes"][0]["isFake"] = on ? 0 : 1;
   }, "of line 0"},
  {"note-overlap", "two speeds", [](Sample& s, bool on) {
     s.notes() += note(4);
     s.tap()["speed"] = on ? 1 : 1.5;
   }, "lies on a tap"},
  {"note-off-screen", "strip", [](Sample& s, bool on) {
     s.list("moveXEvents") = one(event(0, 8, 0, on ? 1690 : 1660));
   }, "misses the screen by 10 px"},
  {"note-off-screen", "turned by a father", [](Sample& s, bool on) {
     s.line(1) = sample_line();
     s.line(1)["eventLayers"][0]["rotateEvents"] = one(event(0, 1, 90, 90));
     s.line()["father"] = 1;
     s.line()["rotateWithFather"] = on;
     s.tap()["positionX"] = 400;
     s.settings.rule_severity = {"short-read-time=off"};
   }, "(-300, -700)"},
  {"note-off-screen", "line jumps away", [](Sample& s, bool on) {
     s.list("moveXEvents") += event(on ? 3.9 : 4, 5, 5000, 5000);
   }, "(5000, -300)"},
  {"tap-after-flick", "soon", [](Sample& s, bool on) { s.notes() += note(on ? 3.7 : 3.65, 0, 3); },
   "150 ms after a flick"},
  {"tap-after-drag", "in the strip", [](Sample& s, bool on) { s.notes() += note(3.75, on ? 150 : 170, 4); },
   "125 ms after a drag"},
  {"tap-after-drag", "not in a run", [](Sample& s, bool on) {
     s.notes() += note(3.75, 0, 4);
     s.notes() += note(on ? 2 : 3.5, 0, 4);
   }, "125 ms"},
  {"short-read-time", "visible time", [](Sample& s, bool on) { s.tap()["visibleTime"] = on ? 0.14 : 0.15; },
   "about 140 ms"},
  // The note has 750 px to fall.
  {"short-read-time", "speed", [](Sample& s, bool on) { s.tap()["speed"] = on ? 6.25 : 4; },
   "about 100 ms"},
  {"short-read-time", "hidden line", [](Sample& s, bool on) {
     s.list("alphaEvents") = {event(0, 1, -1, -1), event(3, 3.5, on ? -1 : 0, on ? -1 : 0), event(3.5, 5, -1, -1)};
   }, "not visible"},
  {"note-x-large", "edge", [](Sample& s, bool on) { s.tap()["positionX"] = on ? -676 : -675; }, "x = -676"},
  {"hold-cover", "half behind", [](Sample& s, bool on) {
     s.list("speedEvents") = {event(0, 4, -1, -1), event(4, 6, 10, 10)};
     s.tap() = hold(4, 6);
     s.files["info.yml"] = on ? "" : "holdPartialCover: true\n";
   }, "head is behind"},
  {"no-notes", "all fake", [](Sample& s, bool on) { s.tap()["isFake"] = on ? 1 : 0; }, "fake"},
  };
}
// clang-format on

}  // namespace chartd::test
