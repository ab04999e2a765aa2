#include <gmock/gmock.h>

#include "common/chart/event_value.hpp"
#include "common/package/extra/extra_file.hpp"
#include "common/package/extra/shader.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

using testing::ElementsAre;
using testing::Field;

/// The model of an extra.json beside the sample chart, which has 120 BPM and one line.
Extra extra_model(const std::string& json, Files files = {}) {
  const TempDir folder;
  files["extra.json"] = json;
  write_bytes(folder / "a.zip", zip_of(files));
  const Chart chart = inspect_bytes(sample_chart().dump()).chart.value();
  return read_extra_file(Package(folder / "a.zip", {}), chart, {}).value().model;
}

std::vector<double> values_at(const Variable& variable, double time) {
  std::vector<double> values;
  values.reserve(variable.components.size());
  for (const Animation& part : variable.components)
    values.push_back(value_at(part.events, time, part.before));
  return values;
}

TEST(ExtraModel, EffectsAreTimedByTheFilesOwnTempoAndShareTheirShaders) {
  const Extra extra = extra_model(R"({
    "bpm": [{"time": [0, 0, 1], "bpm": 60}, {"time": [4, 0, 1], "bpm": 240}],
    "effects": [{"start": [1, 1, 2], "end": [8, 0, 1], "shader": "noise", "global": true},
                {"start": [0, 0, 1], "end": [1, 0, 1], "shader": "pixel"},
                {"start": [2, 0, 1], "end": [3, 0, 1], "shader": "noise"}]})");
  ASSERT_EQ(extra.effects.size(), 3);
  const Effect& first = extra.effects[0];
  EXPECT_EQ(std::tuple(first.start_time, first.end_time, first.is_global),
            std::tuple(1.5, 5, true));
  EXPECT_FALSE(extra.effects[1].is_global);
  EXPECT_EQ(extra.effects[2].shader, first.shader);
  ASSERT_EQ(extra.shaders.size(), 2);
  const Shader& noise = extra.shaders[first.shader];
  EXPECT_EQ(noise.preset, ShaderPreset::noise);
  EXPECT_EQ(noise.uniforms.at(0).name, "seed");
  EXPECT_THAT(noise.uniforms.at(0).value, ElementsAre(81));
}

TEST(ExtraModel, VariablesAreNumbersPairsOrColoursAndMayMove) {
  const Extra extra = extra_model(R"({"bpm": 60, "effects": [
    {"start": [0, 0, 1], "end": [9, 0, 1], "shader": "vignette", "vars": {
      "a": 0.5, "b": [1, 2], "c": [255, 0, 51, 255], "unset": null,
      "d": [{"startTime": [4, 0, 1], "endTime": [5, 0, 1], "start": [7, 7], "end": [8, 9], "easingType": 1},
            {"startTime": [1, 0, 1], "endTime": [3, 0, 1], "start": [0, 2], "end": [4, 2], "easingType": 5}]}}]})");
  const std::vector<Variable>& variables = extra.effects.at(0).variables;
  ASSERT_EQ(variables.size(), 4);
  EXPECT_THAT(values_at(variables[0], 1), ElementsAre(0.5));
  EXPECT_THAT(values_at(variables[1], 1), ElementsAre(1, 2));
  EXPECT_THAT(values_at(variables[2], 1), ElementsAre(1, 0, 0.2, 1));
  EXPECT_THAT(values_at(variables[3], 0), ElementsAre(0, 2));
  EXPECT_THAT(values_at(variables[3], 2), ElementsAre(1, 2));
  EXPECT_THAT(values_at(variables[3], 6), ElementsAre(8, 9));
}

TEST(ExtraModel, AVideoKeepsItsDefaultsUntilItsEvents) {
  const Extra extra = extra_model(R"({"bpm": 60, "videos": [{"path": "v.mp4"},
    {"path": "V.MP4", "time": [2, 0, 1], "scale": "fit", "dim": 0.25, "attach": {"line": 0},
     "alpha": [{"startTime": [3, 0, 1], "endTime": [5, 0, 1], "start": 0, "end": 1, "easingType": 1}]}]})",
                                  {{"v.mp4", "x"}});
  const Video& plain = extra.videos.at(0);
  EXPECT_EQ(std::tuple(plain.start_time, plain.scale, plain.alpha.before, plain.dim.before),
            std::tuple(0, VideoScale::crop_center, 1, 0));
  EXPECT_FALSE(plain.line);
  const Video& full = extra.videos.at(1);
  EXPECT_EQ(std::tuple(full.file, full.start_time, full.scale, full.dim.before, full.line),
            std::tuple("v.mp4", 2, VideoScale::fit, 0.25, 0U));
  EXPECT_EQ(value_at(full.alpha.events, 2.5, full.alpha.before), 1);
  EXPECT_EQ(value_at(full.alpha.events, 4, full.alpha.before), 0.5);
}

TEST(ExtraModel, AShaderOfThePackageHasItsSourceAndItsDefaults) {
  const std::string source =
      "uniform float power; // %0.5% 0..1\r\nuniform sampler2D screenTexture;\n"
      "uniform  vec2 centre;\n// %0, -1%\nuniform vec4 tint; // %1,0, 0.5 ,1%\n"
      "uniform vec3 odd; // %1, 2, 3%\nuniform float cut; // %1";
  const Extra extra = extra_model(
      R"({"bpm": 60, "effects": [{"start": [0, 0, 1], "end": [1, 0, 1], "shader": "/fx/a.glsl"}]})",
      {{"fx/a.glsl", source}});
  const Shader& shader = extra.shaders.at(0);
  EXPECT_EQ(std::tuple(shader.preset, shader.name, shader.source),
            std::tuple(std::optional<ShaderPreset>(), "fx/a.glsl", source));
  EXPECT_THAT(shader.uniforms, ElementsAre(Field(&Uniform::value, ElementsAre(0.5)),
                                           Field(&Uniform::value, ElementsAre(0, -1)),
                                           Field(&Uniform::value, ElementsAre(1, 0, 0.5, 1))));
  EXPECT_EQ(find_uniform_defaults(source).back().text_line, 6);
}

TEST(ExtraModel, TakesWhatIsClearAndLeavesOutTheRest) {
  const Extra extra = extra_model(R"({"effects": [
    {"start": 1, "end": 2, "shader": "pixel"},
    {"start": [0, 0, 1], "end": [1, 0, 1], "shader": "/gone.glsl"},
    {"start": [0.5, "1", 2], "end": [4, 0, 0], "shader": "Circle_Blur", "global": 1,
     "vars": {"color": [255, 0, 0], "size": "3", "unclear": [1.0, 0.0, 0.0]}}],
    "videos": [{"path": "gone.mp4"}, {"path": "v.mp4", "attach": {"line": 1}}]})",
                                  {{"v.mp4", "x"}});
  ASSERT_EQ(extra.effects.size(), 1);
  const Effect& effect = extra.effects[0];
  EXPECT_EQ(std::tuple(effect.origin, effect.start_time, effect.end_time, effect.is_global),
            std::tuple(2U, 0.5, 2, true));
  EXPECT_EQ(extra.shaders.at(effect.shader).preset, ShaderPreset::circle_blur);
  ASSERT_EQ(effect.variables.size(), 2);
  EXPECT_THAT(values_at(effect.variables[0], 0), ElementsAre(1, 0, 0, 1));
  EXPECT_THAT(values_at(effect.variables[1], 0), ElementsAre(3));
  ASSERT_EQ(extra.videos.size(), 1);
  EXPECT_FALSE(extra.videos[0].line);
}

}  // namespace
}  // namespace chartd::test
