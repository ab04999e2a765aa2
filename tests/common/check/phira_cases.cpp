#include "tests/common/check/rule_cases.hpp"

namespace chartd::test {
namespace {

constexpr const char* kSoundPec =
    "175\nbp 0 120\ncv 0 0 14\ncp 0 0 1024 300\ncd 0 0 0\nca 0 0 255\nn1 0 4 0 1 0\n";

/// The chart is `text`, with `old` replaced by `fresh`.
void use_chart_text(Sample& sample, std::string text, const std::string& old,
                    const std::string& fresh) {
  text.replace(text.find(old), old.size(), fresh);
  sample.files["info.txt"] += "Illustrator: Sample\n";
  sample.edit_chart_text = [text](std::string& chart) { chart = text; };
}

void use_pec(Sample& sample, const std::string& old, const std::string& fresh) {
  use_chart_text(sample, kSoundPec, old, fresh);
}

void use_official(Sample& sample, const std::string& old, const std::string& fresh) {
  use_chart_text(sample, R"({"formatVersion": 3, "offset": 0, "judgeLineList": [{"bpm": 120,
      "notesAbove": [{"type": 1, "time": 128, "positionX": 0, "holdTime": 0, "speed": 1, "floorPosition": 2}],
      "notesBelow": [], "speedEvents": [{"startTime": 0, "endTime": 999, "value": 1}],
      "judgeLineMoveEvents": [{"startTime": 0, "endTime": 9, "start": 0.5, "end": 0.5, "start2": 0.2, "end2": 0.2}],
      "judgeLineRotateEvents": [{"startTime": 0, "endTime": 8, "start": 0, "end": 0}],
      "judgeLineDisappearEvents": [{"startTime": 0, "endTime": 9, "start": 1, "end": 1}]}]})",
                 old, fresh);
}

/// One grayscale effect from beat 2 to 4, with these members over its own.
void use_effect(Sample& sample, const Json& members, const Json& bpm = 120) {
  Json effect{{"start", beat(2)}, {"end", beat(4)}, {"shader", "grayscale"}};
  effect.update(members);
  sample.files["extra.json"] = Json{{"bpm", bpm}, {"effects", Json::array({effect})}}.dump();
}

void use_own_shader(Sample& sample, const std::string& source) {
  use_effect(sample, {{"shader", "/glow.glsl"}});
  sample.files["glow.glsl"] = source;
}

void use_texture(Sample& sample, const std::string& name, const std::string& bytes) {
  sample.files[name] = bytes;
  set_texture(sample.line(), name);
}

void use_info_csv(Sample& sample, const std::string& text) {
  sample.files.erase("info.txt");
  sample.chart["META"]["composer"] = "Sample";
  sample.files["info.csv"] = text;
}

Json node(double distance, double size) { return {{"x", distance}, {"size", size}, {"easing", 1}}; }

}  // namespace

// clang-format off
std::vector<RuleCase> phira_cases() {
  return {
  {"field-duplicate!", "known key", [](Sample& s, bool on) {
     use_chart_text(s, s.chart.dump(), "\"isCover\"", on ? R"("isCover":0,"isCover")" : R"("a":0,"a":0,"isCover")");
   }, "isCover is given twice"},
  {"field-type!", "null", [](Sample& s, bool on) { s.line()[on ? "zOrder" : "father"] = nullptr; },
   "zOrder is null"},
  {"field-type!", "tint", [](Sample& s, bool on) { s.tap()[on ? "tint" : "color"] = {1.5, 2, 3}; },
   "tint[0] is 1.5"},
  {"field-type!", "in a control node", [](Sample& s, bool on) {
     s.line()[on ? "sizeControl" : "skewControl"] += {{"x", 0}, {"size", 1}, {"easing", 1}, {"remark", "a"}};
   }, "remark is \"a\""},
  {"field-type", "that Phira does not read", [](Sample& s, bool on) { s.line()["bpmfactor"] = on ? "fast" : "1"; },
   "bpmfactor is \"fast\""},
  {"asset-missing!", "padded with NULs", [](Sample& s, bool on) {
     s.line()["Texture"] = std::string("line.png\0\0", on ? 10 : 8);
   }, "exactly that name"},
  {"asset-missing!", "empty hit sound", [](Sample& s, bool on) { s.tap()["hitsound"] = on ? Json("") : Json(); },
   "hitsound is \"\""},
  {"asset-missing!", "unlock video", [](Sample& s, bool on) {
     s.files["info.yml"] = on ? "unlockVideo: gone.mp4\n" : "unlockVideo:\n";
   }, "unlock video \"gone.mp4\""},
  {"package-name-encoding!", "unmarked texture", [](Sample& s, bool on) {
     use_texture(s, "群青.png", png_header(8, 8));
     s.edit_entries = [on](auto& entries) { entries.back().flags = on ? 0 : 0x800; };
   }, "does not mark"},
  {"package-nested!", "with litter beside it", [](Sample& s, bool on) {
     s.edit_entries = [on](auto& entries) {
       for (RawEntry& entry : entries) entry.name = (on ? "a/" : "") + entry.name;
       if (on) entries.push_back({"a/"});
       entries.push_back({".DS_Store", "x"});
     };
   }, "Phira"},
  {"asset-format!", "empty gif events", [](Sample& s, bool on) {
     use_texture(s, "a.png", png_header(8, 8));
     s.line()["extended"]["gifEvents"] = on ? Json::array() : Json();
   }, "gifEvents"},
  {"asset-format!", "gif without delays", [](Sample& s, bool on) {
     use_texture(s, "a.gif", gif_bytes({0, on ? 0 : 1}));
     s.line()["extended"]["gifEvents"] = Json::array();
   }, "add up to 0"},
  {"gif-still", "no key", [](Sample& s, bool on) {
     use_texture(s, "a.gif", on ? gif_bytes({5, 5}) : gif_bytes({5}));
     s.line()["isGif"] = true;
   }, "first frame"},
  {"texture-unscaled", "one axis", [](Sample& s, bool on) {
     use_texture(s, "a.png", png_header(8, 8));
     if (on) s.line()["extended"].erase("scaleYEvents");
   }, "no scaleYEvents"},
  {"not-drawn", "empty text", [](Sample& s, bool on) {
     s.line()["extended"][on ? "textEvents" : "colorEvents"] = Json::array();
   }, "textEvents is an empty list"},
  {"not-drawn", "empty paint", [](Sample& s, bool on) {
     s.line()["extended"]["paintEvents"] = on ? Json::array() : Json();
   }, "paintEvents is an empty list"},
  {"not-drawn", "text under a texture", [](Sample& s, bool on) {
     if (on) use_texture(s, "a.png", png_header(8, 8));
     s.line()["extended"]["textEvents"] += event(0, 1, "a", "b");
     s.settings.rule_severity = {"asset-unused=off"};
   }, "not the line's textEvents"},
  {"not-drawn", "notes on the interface", [](Sample& s, bool on) {
     s.line(1) = sample_line();
     s.line(on ? 0 : 1)["attachUI"] = "score";
   }, "attachUI"},
  {"control-dropped", "two nodes", [](Sample& s, bool on) {
     s.line()["sizeControl"] = {node(0, on ? 1 : 1.1), node(500, 2)};
   }, "from 1 to 2"},
  {"uniform-scale", "wide hold", [](Sample& s, bool on) {
     s.files["info.yml"] = "noteUniformScale: true\n";
     s.tap() = on ? hold(4, 5) : note(4);
     s.tap()["size"] = 2;
   }, "2 times as long"},
  {"text-overshoot!", "to empty text", [](Sample& s, bool on) {
     s.line()["extended"]["textEvents"] = {event(0, 1, "hi", "", on ? 21 : 20), event(1, 2, "", "hi", 21)};
   }, "easing 21"},

  {"pec-syntax!", "blank first line", [](Sample& s, bool on) { use_pec(s, "175\n", on ? "\n175\n" : " 175\n\n"); },
   "very first line"},
  {"pec-syntax!", "lone CR", [](Sample& s, bool on) { use_pec(s, "120\n", on ? "120\r" : "120\r\n"); }, "lone CR"},
  {"pec-syntax!", "late bp", [](Sample& s, bool on) {
     use_pec(s, "cv 0 0 14\n", on ? "cv 0 0 14\nbp 8 90\n" : "bp 8 90\ncv 0 0 14\n");
   }, "every bp before"},
  {"pec-syntax!", "easing", [](Sample& s, bool on) { use_pec(s, "n1", on ? "cr 0 1 1 0 256\nn1" : "cr 0 1 1 0 255\nn1"); },
   "cr has \"256\""},
  {"pec-syntax!", "side", [](Sample& s, bool on) { use_pec(s, "0 1 0", on ? "0 1.0 0" : "0.0 1 0"); }, "n1 has \"1.0\""},
  {"pec-syntax!", "upper case", [](Sample& s, bool on) { use_pec(s, "cd", on ? "CD" : "\tcd"); }, "lower case"},
  {"pec-syntax!", "two commands", [](Sample& s, bool on) {
     use_pec(s, "1 0\n", on ? "1 0\n# 1 & 1\n" : "1 0 # 1 & 1\n");
   }, "a line of its own"},
  {"pec-syntax!", "no space", [](Sample& s, bool on) { use_pec(s, "1 0\n", on ? "1 0\n#1\n" : "1 0\n# 1\n"); },
   "a space after"},
  {"pec-syntax!", "skipped line", [](Sample& s, bool on) {
     const std::string line = on ? "2" : "1";
     use_pec(s, "n1", fmt::format("cv {0} 0 1\ncp {0} 0 0 0\ncd {0} 0 0\nca {0} 0 0\nn1", line));
   }, "Line 1 has no cv"},
  {"pec-syntax!", "no value to start from", [](Sample& s, bool on) {
     use_pec(s, "cd 0 0 0", on ? "cr 0 0 1 0 1" : "cr 0 0 0 0 1");
   }, "no cd comes before"},

  {"field-type!", "version 3473", [](Sample& s, bool on) { use_official(s, ": 3", on ? ": 3473" : ": 3"); },
   "needs 1 or 3"},
  {"field-missing!", "official", [](Sample& s, bool on) { use_official(s, on ? "floorPosition" : "end2", "x");
     s.settings.rule_severity = {"short-read-time=off"};
   }, "no floorPosition"},
  {"field-type!", "empty official list", [](Sample& s, bool on) {
     const std::string rotation = R"({"startTime": 0, "endTime": 8, "start": 0, "end": 0})";
     use_official(s, rotation, on ? "" : rotation);
   }, "not empty"},
  {"event-list-empty!", "all reversed", [](Sample& s, bool on) { use_official(s, ": 8", on ? ": -8" : ": 0"); },
   "drops them all", {}, {"event-reversed"}},
  {"event-late-start", "official speed", [](Sample& s, bool on) {
     use_official(s, R"(0, "endTime": 999)", on ? R"(32, "endTime": 999)" : R"(-32, "endTime": 999)");
   }, "starts it at time 0"},

  {"extra-invalid!", "no bpm", [](Sample& s, bool on) { s.files["extra.json"] = on ? "{}" : R"({"bpm": 1})"; },
   "has no bpm"},
  {"extra-invalid!", "preset", [](Sample& s, bool on) { use_effect(s, {{"shader", on ? "radial_blur" : "radialBlur"}}); },
   "radialBlur"},
  {"extra-invalid!", "no slash", [](Sample& s, bool on) {
     use_effect(s, {{"shader", on ? "glow.glsl" : "/glow.glsl"}});
     s.files["glow.glsl"] = "void main() {}";
   }, "/ and a file's name"},
  {"extra-invalid!", "colour of three", [](Sample& s, bool on) {
     use_effect(s, {{"vars", {{"color", on ? Json{9, 9, 9} : Json{9, 9}}}}});
   }, "color is a list of 3"},
  {"extra-invalid!", "mixed variable", [](Sample& s, bool on) {
     use_effect(s, {{"vars", {{"a", Json::array({event(2, 3, {0, 0}, on ? Json(1) : Json{1, 1})})}}}});
   }, "mix numbers"},
  {"extra-invalid!", "attached to no line", [](Sample& s, bool on) {
     s.files["extra.json"] = fmt::format(R"({{"bpm": 120, "videos": [{{"path": "v.mp4", "attach": {{"line": {:d}}}}}]}})", on);
     s.files["v.mp4"] = "x";
   }, "the chart has 1"},
  {"extra-invalid!", "shader in GBK", [](Sample& s, bool on) { use_own_shader(s, encoded("// 群青", on ? "GBK" : "UTF-8")); },
   "not in UTF-8"},
  {"extra-invalid!", "default of an int", [](Sample& s, bool on) {
     use_own_shader(s, on ? "uniform int count; // %3%" : "uniform int count; // 3%");
   }, "\"count\""},
  {"extra-invalid!", "spaced default", [](Sample& s, bool on) {
     use_own_shader(s, on ? "uniform float a; // % 1%" : "uniform vec2 a; // % 1, 2%");
   }, "\" 1\""},
  {"extra-invalid", "bpm of 0", [](Sample& s, bool on) { use_effect(s, Json::object(), on ? 0 : 120); }, "not above 0"},
  {"field-duplicate!", "in extra json", [](Sample& s, bool on) {
     s.files["extra.json"] = on ? R"({"bpm": 1, "bpm": 1})" : R"({"bpm": 1, "a": 1, "a": 1})";
   }, "bpm is given twice"},
  {"extra-tempo", "other bpm", [](Sample& s, bool on) { use_effect(s, Json::object(), on ? 122 : 121); },
   "beat 4:0/1 is at 1.967 s"},

  {"line-csv", "not in Phira", [](Sample& s, bool on) {
     s.files["a.png"] = png_header(8, 8);
     s.files["line.csv"] = "Chart,LineId,Image\nchart.json,0,a.png\n";
     if (!on) set_texture(s.line(), "a.png");
   }, "does not show \"a.png\""},
  {"line-csv", "no such line", [](Sample& s, bool on) {
     s.files["line.csv"] = on ? "Chart,LineId,Image\nchart.json,1,cover.png\n" : "Chart,LineId,Image\n,,\n";
   }, "no line \"1\""},

  {"info-syntax!", "quoted number", [](Sample& s, bool on) { s.files["info.yml"] = on ? "lineLength: '6'\n" : "intro: 6\n"; },
   "lineLength is \"6\" in quotes"},
  {"info-syntax!", "null tags", [](Sample& s, bool on) { s.files["info.yml"] = on ? "tags: null\n" : "tags:\nnull: 1\n"; },
   "a list such as"},
  {"info-syntax!", "no such day", [](Sample& s, bool on) {
     s.files["info.yml"] = on ? "created: 2023-02-29T00:00:00Z\n" : "created: 2024-02-29 00:00:00.5-03:30\n";
   }, "a time such as"},
  {"info-syntax", "a key that Phira does not know", [](Sample& s, bool on) {
     s.files["info.yml"] = on ? "AspectRatio: wide\n" : "AspectRatio: '1.5'\n";
   }, "\"wide\""},
  {"info-syntax!", "line of spaces", [](Sample& s, bool on) {
     s.files["info.txt"] = "\r\n" + s.files["info.txt"] + (on ? " \n" : "\n");
   }, "wholly empty"},
  {"info-syntax", "difficulty in info txt", [](Sample& s, bool on) { s.files["info.txt"] += on ? "Difficulty: ?\n" : ""; },
   "\"?\""},
  {"info-syntax!", "spaced number", [](Sample& s, bool on) {
     use_info_csv(s, on ? "Chart,AspectRatio\nchart.json, 1.5\n" : "Chart, AspectRatio\n chart.json,1.5\n");
   }, "no spaces round it"},
  {"info-syntax", "semicolons", [](Sample& s, bool on) {
     use_info_csv(s, on ? "Chart;Music\nchart.json;song.wav\n" : "Chart,Music\nchart.json,song.wav\n");
   }, "not by commas"},
  {"info-syntax!", "UTF-16 with no BOM", [](Sample& s, bool on) {
     s.files["info.txt"] = encoded((on ? "" : "\uFEFF") + s.files["info.txt"], "UTF-16LE");
   }, "byte order mark"},
  {"info-value!", "preview past the music", [](Sample& s, bool on) {
     s.files["info.yml"] = on ? "previewStart: 10.5\n" : "previewStart: 10\n";
   }, "music ends at 10.000 s"},
  {"info-value!", "preview after its end", [](Sample& s, bool on) {
     s.files["info.yml"] = on ? "previewStart: 5\npreviewEnd: 4\n" : "previewStart: 5\npreviewEnd: 5\n";
   }, "before previewStart"},
  {"info-value!", "format", [](Sample& s, bool on) { s.files["info.yml"] = on ? "format: pgr\n" : "format: rpe\n"; },
   "the chart's is rpe"},
  {"metadata-missing", "empty", [](Sample& s, bool on) { s.chart["META"]["illustration"] = on ? "" : "a"; },
   "illustrator is not given"},
  {"metadata-missing", "unknown", [](Sample& s, bool on) { s.files["info.yml"] = on ? "composer: UK\n" : "composer: UKF\n"; },
   "composer is \"UK\""},
  {"level-mismatch", "by one", [](Sample& s, bool on) { s.files["info.yml"] = on ? "difficulty: 13\n" : "difficulty: 12.9\n"; },
   "the difficulty is 13"},
  {"level-mismatch", "by default", [](Sample& s, bool on) {
     use_pec(s, "175", "175");
     s.files["info.yml"] = on ? "level: Lv.14\n" : "level: Lv.?\n";
   }, "Phira's default"},
  };
}
// clang-format on

}  // namespace chartd::test
