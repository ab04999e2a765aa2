// Spoils each field of a full package in turn, and holds chartd against the strict reader.

#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "common/base/text.hpp"
#include "common/check/report.hpp"
#include "common/derive/fix/fix.hpp"
#include "tests/common/check/phira/json_tree.hpp"
#include "tests/common/check/phira/strict_reader.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {
namespace {

constexpr const char* kFullRpeChart = R"({
  "BPMList": [{"bpm": 120.0, "startTime": [0, 0, 1]}],
  "META": {"RPEVersion": 162, "offset": 0, "name": "n", "level": "IN Lv.1", "charter": "c"},
  "judgeLineGroup": ["Default"],
  "judgeLineList": [
    {"Name": "a", "Texture": "a.gif", "isCover": 1, "isGif": true, "zOrder": 2, "father": -1,
     "bpmfactor": 1.0, "anchor": [0.5, 0.5], "numOfNotes": 1,
     "eventLayers": [null, {
       "moveXEvents": [{"startTime": [0, 0, 1], "endTime": [1, 1, 2], "start": 0.0, "end": 5.0,
                        "easingType": 2, "easingLeft": 0.0, "easingRight": 1.0, "bezier": 0,
                        "bezierPoints": [0.0, 0.0, 1.0, 1.0], "linkgroup": 0}],
       "moveYEvents": [EVENT], "rotateEvents": [EVENT], "alphaEvents": [EVENT],
       "speedEvents": [EVENT]}],
     "extended": {"scaleXEvents": [EVENT], "scaleYEvents": [EVENT], "gifEvents": [EVENT],
       "inclineEvents": [EVENT],
       "colorEvents": [{"startTime": [0, 0, 1], "endTime": [1, 0, 1], "start": [1, 2, 3], "end": [4, 5, 6]}]},
     "posControl": [{"easing": 1, "x": 0.0, "pos": 1.0, "other": 2}],
     "sizeControl": [{"easing": 1, "x": 0.0, "size": 1.0}],
     "alphaControl": [{"easing": 1, "x": 0.0, "alpha": 1.0}],
     "yControl": [{"easing": 1, "x": 0.0, "y": 1.0}],
     "skewControl": [{"easing": 1, "x": 0.0, "skew": 0.0}],
     "notes": [{"type": 2, "above": 1, "isFake": 0, "alpha": 255, "startTime": [1, 0, 1],
                "endTime": [2, 0, 1], "positionX": 0.0, "yOffset": 0.0, "size": 1.0, "speed": 1.0,
                "visibleTime": 9.0, "hitsound": "clap.wav", "judgeArea": 1.0, "tint": [1, 2, 3],
                "color": [1, 2, 3], "tintHitEffects": [4, 5, 6]}]},
    {"Name": "b", "Texture": "line.png", "isCover": 0, "father": 0, "rotateWithFather": true,
     "attachUI": "score", "eventLayers": [],
     "extended": {"paintEvents": [EVENT],
       "textEvents": [{"startTime": [0, 0, 1], "endTime": [1, 0, 1], "start": "a", "end": "b"}]}}]})";

constexpr const char* kFullOfficialChart = R"({"formatVersion": 3, "offset": 0.0, "numOfNotes": 2,
  "judgeLineList": [{"bpm": 120.0,
    "notesAbove": [{"type": 3, "time": 32, "positionX": 0.0, "holdTime": 8.0, "speed": 1.0, "floorPosition": 0.5}],
    "notesBelow": [{"type": 1, "time": 64, "positionX": 1.0, "holdTime": 0.0, "speed": 1.0, "floorPosition": 1.0}],
    "speedEvents": [{"startTime": 0.0, "endTime": 999.0, "value": 1.0}],
    "judgeLineMoveEvents": [{"startTime": 0.0, "endTime": 999.0, "start": 0.5, "end": 0.5, "start2": 0.2, "end2": 0.2}],
    "judgeLineRotateEvents": [{"startTime": 0.0, "endTime": 999.0, "start": 0.0, "end": 0.0, "start2": 0.0}],
    "judgeLineDisappearEvents": [{"startTime": 0.0, "endTime": 999.0, "start": 1.0, "end": 1.0}]}]})";

constexpr const char* kFullExtra = R"({"bpm": [{"time": [0, 0, 1], "bpm": 120.0}], "remark": 1,
  "effects": [
    {"start": [0, 0, 1], "end": [2, 1, 2], "shader": "vignette", "global": true, "vars": {
      "radius": 3.5, "color": [255, 0, 0, 128],
      "extend": [{"startTime": [0, 0, 1], "endTime": [1, 0, 1], "start": 0.0, "end": 0.5,
                  "easingType": 2, "easingLeft": 0.0, "easingRight": 1.0}]}},
    {"start": [1, 0, 1], "end": [2, 0, 1], "shader": "/glow.glsl", "vars": {
      "centre": [0.5, 0.5],
      "shift": [{"startTime": [1, 0, 1], "endTime": [2, 0, 1], "start": [0.0, 0.0], "end": [1.0, 1.0], "easingType": 1}],
      "tint": [{"startTime": [1, 0, 1], "endTime": [2, 0, 1], "start": [0, 0, 0, 0], "end": [9, 9, 9, 9], "easingType": 1}]}}],
  "videos": [{"path": "v.mp4", "time": [1, 0, 1], "scale": "inside", "dim": 0.3, "attach": {"line": 0},
    "alpha": [{"startTime": [1, 0, 1], "endTime": [2, 0, 1], "start": 0.0, "end": 1.0, "easingType": 1}]}]})";

constexpr const char* kFullInfoYml = R"(id: 7
uploader: 8
name: n
difficulty: 1.5
level: IN Lv.1
charter: c
composer: d
illustrator: e
chart: chart.json
format: rpe
music: song.wav
illustration: cover.png
unlockVideo: v.mp4
previewStart: 0.5
previewEnd: 1.5
aspectRatio: 1.5
backgroundDim: 0.5
lineLength: 6
offset: 0.01
tip: t
tags: [a, b]
intro: i
holdPartialCover: false
noteUniformScale: false
forceAspectRatio: true
useRpe170Speed: false
useAttachUiFix: true
created: 2024-01-31T12:00:00Z
updated: 2024-02-29T12:00:00.25+08:00
chartUpdated: 2024-03-01T00:00:00Z
remark: r)";

/// What each value is replaced by. YAML reads all of these too.
constexpr std::array kOtherValues{"null",       "1",    "1.0",   "1.5",        "-1", "256", "70000",
                                  "3000000000", "true", "\"1\"", "\"a word\"", "[]", "[1]", "{}"};

/// Fix is slower than a check, so it gets one in this many of the retyped packages.
constexpr unsigned kRetypedPerFix = 4;

Files full_package(std::string chart) {
  constexpr std::string_view kMark = "EVENT";
  for (auto at = chart.find(kMark); at != std::string::npos; at = chart.find(kMark)) {
    chart.replace(at, kMark.size(), event(0, 1, 1.0, 1.0).dump());
  }
  return {{"chart.json", JsonTree::parse(chart).text()},
          {"song.wav", wav_bytes(2)},
          {"clap.wav", wav_bytes(0.01)},
          {"cover.png", png_header(1920, 1080)},
          {"a.gif", gif_bytes({10, 10})},
          {"glow.glsl", "uniform vec2 centre; // %0.5, 0.5%\n"},
          {"v.mp4", "video"},
          {"info.txt", sample_files().at("info.txt")}};
}

/// `what` says how the text was spoilt.
using Spoilt =
    std::function<void(const std::string& text, const std::string& what, bool is_retyped)>;

/// Spoils each value below `parent` in each way, and leaves the tree as it was.
void spoil_each_value(const JsonTree& root, JsonTree& parent, const std::string& path,
                      const Spoilt& spoilt) {
  std::vector<JsonTree>& children = parent.children;
  for (std::ptrdiff_t i = 0; i < std::ssize(children); ++i) {
    const JsonTree original = children[i];
    const std::string place =
        path + "/" + (original.key.empty() ? std::to_string(i) : original.key);
    children.insert(children.begin() + i, original);
    spoilt(root.text(), place + " doubled", false);
    children.erase(children.begin() + i, children.begin() + i + 2);
    spoilt(root.text(), place + " removed", false);
    children.insert(children.begin() + i, original);
    for (const std::string_view other : kOtherValues) {
      children[i] = JsonTree::parse(std::string(other));
      children[i].key = original.key;
      spoilt(root.text(), fmt::format("{} = {}", place, other), other != "null");
    }
    children[i] = original;
    spoil_each_value(root, children[i], place, spoilt);
  }
}

class Differential : public testing::Test {
 protected:
  /// Spoils the package's file of this name.
  Spoilt comparer(Files files, const std::string& name) {
    EXPECT_EQ(strict_refusal(files), std::nullopt);
    return [this, files = std::move(files), name](const std::string& text, const std::string& what,
                                                  bool is_retyped) {
      Files spoilt = files;
      spoilt[name] = text;
      compare(spoilt, what, !is_retyped || random_() % kRetypedPerFix == 0);
    };
  }

  void spoil_json(const Files& files, const std::string& name) {
    JsonTree root = JsonTree::parse(files.at(name));
    spoil_each_value(root, root, "", comparer(files, name));
  }

  void expect_at_least(int taken, int refused, int mended) const {
    EXPECT_GE(taken_, taken);
    EXPECT_GE(refused_, refused);
    EXPECT_GE(mended_, mended);
    RecordProperty("taken", taken_);
    RecordProperty("refused", refused_);
    RecordProperty("mended", mended_);
  }

 private:
  void compare(const Files& files, const std::string& what, bool runs_fix) {
    write_bytes(folder_ / "in.pez", zip_of(files));
    const InspectRequest request{.path = folder_ / "in.pez"};
    const Report report = make_report(inspect(request), {.target_phira = true});
    const std::optional<std::string> refusal = strict_refusal(files);
    ++(refusal ? refused_ : taken_);
    EXPECT_EQ(report.ok, !refusal) << what << ": " << refusal.value_or(report_json(report));
    if (!runs_fix) return;
    const FixResult fixed = fix_for_phira({.input = request, .output = folder_ / "out.pez"});
    const bool passes =
        fixed.is_written && make_report(fixed.inspection, {.target_phira = true}).ok;
    EXPECT_TRUE(passes || refusal) << "fix breaks " << what;
    if (!passes) return;
    EXPECT_EQ(strict_refusal(files_in(folder_ / "out.pez")), std::nullopt) << "after fix, " << what;
    if (refusal) ++mended_;
  }

  TempDir folder_;
  std::mt19937 random_{20261225};
  int taken_ = 0;
  int refused_ = 0;
  int mended_ = 0;
};

TEST_F(Differential, EachFieldOfAnRpeChart) {
  spoil_json(full_package(kFullRpeChart), "chart.json");
  expect_at_least(1000, 2000, 400);
}

TEST_F(Differential, EachFieldOfAnOfficialChart) {
  spoil_json(full_package(kFullOfficialChart), "chart.json");
  expect_at_least(200, 300, 60);
}

TEST_F(Differential, EachFieldOfExtraJson) {
  Files files = full_package(sample_chart().dump());
  files["extra.json"] = kFullExtra;
  spoil_json(files, "extra.json");
  expect_at_least(300, 1000, 100);
}

TEST_F(Differential, EachFieldOfInfoYml) {
  Files files = full_package(sample_chart().dump());
  const std::string yml = files["info.yml"] = kFullInfoYml;
  const Spoilt spoilt = comparer(files, "info.yml");
  for (const std::string_view line : split(yml, '\n')) {
    const auto with = [&](const std::string& lines) {
      return std::string(yml).replace(line.data() - yml.data(), line.size(), lines);
    };
    const std::string key(line.substr(0, line.find(':')));
    spoilt(with(""), key + " removed", false);
    spoilt(with(fmt::format("{0}\n{0}", line)), key + " doubled", false);
    std::vector<std::string> values(kOtherValues.begin(), kOtherValues.end());
    values.insert(values.end(), {"", "~", "yes", "pec", "2024-01-31", "[[a]]"});
    for (const std::string& value : values) {
      const std::string changed = fmt::format("{}: {}", key, value);
      spoilt(with(changed), changed, false);
    }
  }
  expect_at_least(250, 300, 250);
}

}  // namespace
}  // namespace chartd::test
