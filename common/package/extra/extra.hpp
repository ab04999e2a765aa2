#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/chart/chart.hpp"

// The model of extra.json: the effects and videos that a player draws with a chart. Times are
// chart seconds, under the file's own tempo. All numbers are finite.

namespace chartd {

// clang-format off
enum class ShaderPreset : std::uint8_t {
  chromatic, circle_blur, fisheye, glitch, grayscale, noise, pixel, radial_blur, shockwave, vignette
};
// clang-format on

/// In the order of ShaderPreset.
inline constexpr auto kPresetNames =
    std::to_array<std::string_view>({"chromatic", "circleBlur", "fisheye", "glitch", "grayscale",
                                     "noise", "pixel", "radialBlur", "shockwave", "vignette"});

/// Stands before the name of a shader that is a file of the package.
inline constexpr std::string_view kShaderFileMark = "/";

/// A shader's input, and the value that it has unless an effect sets it.
struct Uniform {
  std::string name;
  std::vector<double> value;  ///< one, two or four numbers, for float, vec2 or vec4
};

struct Shader {
  std::optional<ShaderPreset> preset;  ///< empty for a file of the package
  std::string name;                    ///< of the preset or the file
  std::string source;                  ///< of a file: GLSL ES 1.00, in UTF-8
  std::vector<Uniform> uniforms;       ///< those that have a default
};

/// One number over time. value_at(events, time, before) gives it.
struct Animation {
  double before = 0;  ///< until the first event starts, and always if there is none
  Events events;
};

/// Sets the uniform of its name while its effect runs.
struct Variable {
  std::string name;
  /// One, two or four, as for a Uniform. A colour's are divided by 255.
  std::vector<Animation> components;
};

/// Runs from its start up to its end, on the picture that the effects before it have left.
struct Effect {
  double start_time = 0;
  double end_time = 0;
  double start_beat = 0;
  double end_beat = 0;
  std::size_t shader = 0;           ///< an index into Extra::shaders
  bool is_global = false;           ///< it then comes after the score and the buttons are drawn
  std::vector<Variable> variables;  ///< sorted by name
  std::uint32_t origin = 0;         ///< its index in the file's list
};

enum class VideoScale : std::uint8_t {
  crop_center,  ///< fills the play area, and is cropped
  inside,       ///< is shown whole
  fit,          ///< is stretched to the play area
};

/// In the order of VideoScale.
inline constexpr auto kVideoScaleNames =
    std::to_array<std::string_view>({"cropCenter", "inside", "fit"});

/// Plays silently, over the dimmed cover and under the lines.
struct Video {
  std::string file;  ///< Package::find() takes it
  double start_time = 0;
  double start_beat = 0;
  VideoScale scale = VideoScale::crop_center;
  Animation alpha{.before = 1};
  Animation dim;  ///< the picture is multiplied by 1 − dim
  /// A line of the chart, with which it moves and turns, and whose colour it takes.
  std::optional<std::uint32_t> line;
  std::uint32_t origin = 0;
};

/// It has only what can be drawn: an effect or a video whose file is absent, or whose meaning is
/// unclear, is left out.
struct Extra {
  TempoMap tempo;               ///< the chart's, if the file gives no usable one
  std::vector<Shader> shaders;  ///< each once
  std::vector<Effect> effects;  ///< in the file's order
  std::vector<Video> videos;    ///< in the file's order
  /// The names of the shaders and videos that cannot be had.
  std::vector<std::string> unusable;
};

}  // namespace chartd
