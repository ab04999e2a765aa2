#include "common/derive/demo/demo.hpp"

#include "common/base/json_fields.hpp"
#include "common/derive/demo/score.hpp"
#include "common/package/zip_writer.hpp"

namespace chartd {
namespace demo {
namespace {

constexpr double kEnd = 4 * kBars;

// RPE's numbers for easings.
constexpr int kOutSine = 2;
constexpr int kInOutSine = 6;
constexpr int kOutCubic = 8;
constexpr int kInCubic = 9;
constexpr int kOutBack = 20;

Json beat_json(double beat) {
  const BeatFraction fraction = beat_fraction(beat);
  return {fraction.whole, fraction.numerator, fraction.denominator};
}

/// Reach `value` at `beat`, from the keyframe before.
struct Keyframe {
  double beat;
  Json value;
  int easing = Easing::kLinear;
};

Json events(Json value, const std::vector<Keyframe>& keyframes) {
  Json list = Json::array();
  double beat = 0;
  for (const Keyframe& keyframe : keyframes) {
    list.push_back({{"startTime", beat_json(beat)},
                    {"endTime", beat_json(keyframe.beat)},
                    {"start", value},
                    {"end", keyframe.value},
                    {"easingType", keyframe.easing},
                    {"easingLeft", 0.0},
                    {"easingRight", 1.0},
                    {"bezier", 0},
                    {"bezierPoints", {0.0, 0.0, 0.0, 0.0}},
                    {"linkgroup", 0}});
    beat = keyframe.beat;
    value = keyframe.value;
  }
  return list;
}

Json steady(const Json& value) { return events(value, {{.beat = 1, .value = value}}); }

Json note_json(const Tone& tone) {
  constexpr double kMiddlePitch = 77.5;
  constexpr double kPxPerSemitone = 52;
  const double end = tone.beat + (tone.type == NoteType::hold ? tone.beats : 0);
  return {{"type", static_cast<int>(tone.type)},
          {"startTime", beat_json(tone.beat)},
          {"endTime", beat_json(end)},
          {"positionX", (tone.pitch - kMiddlePitch) * kPxPerSemitone},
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
  Json line = line_json(
      "melody",
      {{"alphaEvents", events(0, {{.beat = 2, .value = 255},
                                  {.beat = kEnd - 1, .value = 255},
                                  {.beat = kEnd, .value = 0}})},
       {"moveYEvents", events(0.0, {{.beat = 2, .value = 0.0},
                                    {.beat = 6, .value = -290.0, .easing = kOutBack},
                                    {.beat = 46, .value = -290.0},
                                    {.beat = 48, .value = -230.0, .easing = kOutCubic},
                                    {.beat = 64, .value = -290.0, .easing = kInOutSine}})},
       {"rotateEvents", events(0.0, {{.beat = 31, .value = 0.0},
                                     {.beat = 34, .value = 5.0, .easing = kInOutSine},
                                     {.beat = 38, .value = -5.0, .easing = kInOutSine},
                                     {.beat = 42, .value = 0.0, .easing = kInOutSine},
                                     {.beat = 48, .value = 0.0},
                                     {.beat = 52, .value = -7.0, .easing = kOutSine},
                                     {.beat = 60, .value = 7.0, .easing = kInOutSine},
                                     {.beat = 64, .value = 0.0, .easing = kInOutSine}})},
       {"speedEvents", events(6.0, {{.beat = 24, .value = 6.0},
                                    {.beat = 32, .value = 9.0, .easing = kInCubic},
                                    {.beat = 40, .value = 9.0},
                                    {.beat = 44, .value = 4.5, .easing = kOutCubic},
                                    {.beat = 48, .value = 9.5, .easing = kInCubic},
                                    {.beat = 60, .value = 9.5},
                                    {.beat = 66, .value = 5.0, .easing = kOutSine}})}});
  int counted = 0;
  for (const Tone& tone : melody()) {
    line["notes"].push_back(note_json(tone));
    if (tone.type != NoteType::hold) ++counted;
  }
  line["numOfNotes"] = counted;
  return line;
}

Json echo_line() {
  Json line = line_json(
      "echo", {{"alphaEvents", events(0, {{.beat = 31, .value = 0},
                                          {.beat = 32, .value = 110},
                                          {.beat = 62, .value = 110},
                                          {.beat = 64, .value = 0}})},
               {"moveYEvents", events(0.0, {{.beat = 32, .value = 0.0},
                                            {.beat = 36, .value = -70.0, .easing = kOutCubic}})}});
  line["father"] = 0;
  return line;
}

Json title_line() {
  Json line = line_json(
      "title",
      {{"alphaEvents",
        events(0, {{.beat = 1, .value = 255}, {.beat = 4, .value = 255}, {.beat = 6, .value = 0}})},
       {"moveYEvents", events(90.0, {{.beat = 6, .value = 150.0, .easing = kOutSine}})}});
  line["extended"] = {{"textEvents", events("L", {{.beat = 2, .value = "Lockstep"}})}};
  return line;
}

/// The corners darken as the second half begins, and clear again. Nothing flashes.
std::string extra_json() {
  constexpr double kFrom = 31;
  constexpr double kTo = 64;
  const Json extend = events(0.0, {{.beat = kFrom, .value = 0.0},
                                   {.beat = 36, .value = 0.3, .easing = kInOutSine},
                                   {.beat = 58, .value = 0.3},
                                   {.beat = kTo, .value = 0.0, .easing = kInOutSine}});
  const Json vignette{{"start", beat_json(kFrom)},
                      {"end", beat_json(kTo)},
                      {"shader", "vignette"},
                      {"vars", {{"extend", extend}}}};
  return Json{{"bpm", kBpm}, {"effects", Json::array({vignette})}}.dump(1);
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
  return write_zip(
      {{.name = "info.txt",
        .bytes = "#\nName: Lockstep\nPath: chartd-demo\nSong: music.wav\nPicture: cover.png\n"
                 "Chart: chart.json\nLevel: EZ Lv.4\nComposer: chartd\nCharter: chartd\n"
                 "Illustrator: chartd\n"},
       {.name = "chart.json", .bytes = demo::chart_json()},
       {.name = "extra.json", .bytes = demo::extra_json()},
       {.name = "music.wav", .bytes = demo::music_wav()},
       {.name = "cover.png", .bytes = demo::cover_png()}});
}

}  // namespace chartd
