#include "common/derive/demo/demo.hpp"

#include "common/base/json_fields.hpp"
#include "common/derive/demo/score.hpp"
#include "common/package/zip_writer.hpp"

namespace chartd {
namespace demo {
namespace {

constexpr double kEnd = 4 * kBars;
constexpr int kOutSine = 2, kInOutSine = 6, kOutCubic = 8, kInCubic = 9, kOutBack = 20;

Json beat_json(double beat) {
  const BeatFraction fraction = beat_fraction(beat);
  return {fraction.whole, fraction.numerator, fraction.denominator};
}

/// Reach `value` at `beat`, from the stop before.
struct Stop {
  double beat;
  Json value;
  int easing = Easing::kLinear;
};

Json events(Json value, const std::vector<Stop>& stops) {
  Json list = Json::array();
  double beat = 0;
  for (const Stop& stop : stops) {
    list.push_back({{"startTime", beat_json(beat)},
                    {"endTime", beat_json(stop.beat)},
                    {"start", value},
                    {"end", stop.value},
                    {"easingType", stop.easing},
                    {"easingLeft", 0.0},
                    {"easingRight", 1.0},
                    {"bezier", 0},
                    {"bezierPoints", {0.0, 0.0, 0.0, 0.0}},
                    {"linkgroup", 0}});
    beat = stop.beat;
    value = stop.value;
  }
  return list;
}

Json steady(const Json& value) { return events(value, {{1, value}}); }

Json note_json(const Tone& tone) {
  const double end = tone.beat + (tone.type == NoteType::hold ? tone.beats : 0);
  return {{"type", static_cast<int>(tone.type)},
          {"startTime", beat_json(tone.beat)},
          {"endTime", beat_json(end)},
          {"positionX", (tone.pitch - 77.5) * 52},
          {"above", 1},
          {"isFake", 0},
          {"speed", 1.0},
          {"size", 1.0},
          {"yOffset", 0.0},
          {"alpha", 255},
          {"visibleTime", 999999.0}};
}

Json line_json(const char* name, Json layer) {
  for (const char* list : {"moveXEvents", "moveYEvents", "rotateEvents", "speedEvents"}) {
    if (!layer.contains(list)) layer[list] = steady(0.0);
  }
  return {{"Group", 0},
          {"Name", name},
          {"Texture", "line.png"},
          {"bpmfactor", 1.0},
          {"eventLayers", Json::array({std::move(layer)})},
          {"father", -1},
          {"isCover", 1},
          {"notes", Json::array()},
          {"numOfNotes", 0},
          {"zOrder", 0}};
}

Json main_line() {
  Json line =
      line_json("melody", {{"alphaEvents", events(0, {{2, 255}, {kEnd - 1, 255}, {kEnd, 0}})},
                           {"moveYEvents", events(0.0, {{2, 0.0},
                                                        {6, -290.0, kOutBack},
                                                        {46, -290.0},
                                                        {48, -230.0, kOutCubic},
                                                        {64, -290.0, kInOutSine}})},
                           {"rotateEvents", events(0.0, {{31, 0.0},
                                                         {34, 5.0, kInOutSine},
                                                         {38, -5.0, kInOutSine},
                                                         {42, 0.0, kInOutSine},
                                                         {48, 0.0},
                                                         {52, -7.0, kOutSine},
                                                         {60, 7.0, kInOutSine},
                                                         {64, 0.0, kInOutSine}})},
                           {"speedEvents", events(6.0, {{24, 6.0},
                                                        {32, 9.0, kInCubic},
                                                        {40, 9.0},
                                                        {44, 4.5, kOutCubic},
                                                        {48, 9.5, kInCubic},
                                                        {60, 9.5},
                                                        {66, 5.0, kOutSine}})}});
  int counted = 0;
  for (const Tone& tone : melody()) {
    line["notes"].push_back(note_json(tone));
    if (tone.type != NoteType::hold) ++counted;
  }
  line["numOfNotes"] = counted;
  return line;
}

Json echo_line() {
  Json line =
      line_json("echo", {{"alphaEvents", events(0, {{31, 0}, {32, 110}, {62, 110}, {64, 0}})},
                         {"moveYEvents", events(0.0, {{32, 0.0}, {36, -70.0, kOutCubic}})}});
  line["father"] = 0;
  return line;
}

Json title_line() {
  Json line = line_json("title", {{"alphaEvents", events(0, {{1, 255}, {4, 255}, {6, 0}})},
                                  {"moveYEvents", events(90.0, {{6, 150.0, kOutSine}})}});
  line["extended"] = {{"textEvents", events("L", {{2, "Lockstep"}})}};
  return line;
}

}  // namespace

std::string chart_json() {
  const Json meta{{"RPEVersion", 162},   {"id", "chartd-demo"},       {"name", "Lockstep"},
                  {"level", "EZ Lv.4"},  {"charter", "chartd"},       {"composer", "chartd"},
                  {"song", "music.wav"}, {"background", "cover.png"}, {"offset", 0}};
  const Json tempo{{"bpm", kBpm}, {"startTime", beat_json(0)}};
  return Json{{"BPMList", Json::array({tempo})},
              {"META", meta},
              {"judgeLineGroup", Json::array({"Default"})},
              {"judgeLineList", {main_line(), echo_line(), title_line()}}}
      .dump(1);
}

}  // namespace demo

std::string demo_package() {
  return write_zip({{"info.txt",
                     "#\nName: Lockstep\nPath: chartd-demo\nSong: music.wav\nPicture: cover.png\n"
                     "Chart: chart.json\nLevel: EZ Lv.4\nComposer: chartd\nCharter: chartd\n"},
                    {"chart.json", demo::chart_json()},
                    {"music.wav", demo::music_wav()},
                    {"cover.png", demo::cover_png()}});
}

}  // namespace chartd
