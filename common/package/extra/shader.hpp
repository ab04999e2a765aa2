#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/language.hpp"
#include "common/package/extra/extra.hpp"

namespace chartd {

/// Takes a name in any letter case, also with _, - or spaces in it, or with .glsl after it.
std::optional<ShaderPreset> find_preset(std::string_view name);

/// With the defaults of its uniforms, and no source: each player has its own.
Shader preset_shader(ShaderPreset preset);

/// A default as a shader states it: `uniform float power; // %0.5%`.
struct UniformDefault {
  std::string_view type;
  std::string_view name;
  std::string_view value;     ///< all that stands between the percent signs
  std::size_t text_line = 0;  ///< from 1
};

/// The views are into `source`.
std::vector<UniformDefault> find_uniform_defaults(std::string_view source);

/// Empty unless the type is float, vec2 or vec4, and the value is that many numbers.
std::optional<Uniform> parse_uniform(const UniformDefault& stated);

}  // namespace chartd
