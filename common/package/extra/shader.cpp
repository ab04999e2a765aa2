#include "common/package/extra/shader.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/chart/timing.hpp"

namespace chartd {
namespace {

std::vector<Uniform> preset_uniforms(ShaderPreset preset) {
  const auto uniform = [](const char* name, auto... numbers) {
    return Uniform{.name = name, .value = {static_cast<double>(numbers)...}};
  };
  switch (preset) {
    case ShaderPreset::chromatic: return {uniform("sampleCount", 3), uniform("power", 0.01)};
    case ShaderPreset::circle_blur:
    case ShaderPreset::pixel: return {uniform("size", 10)};
    case ShaderPreset::fisheye: return {uniform("power", -0.1)};
    case ShaderPreset::glitch:
      return {uniform("power", 0.03), uniform("rate", 0.6), uniform("speed", 5),
              uniform("blockCount", 30.5), uniform("colorRate", 0.01)};
    case ShaderPreset::grayscale: return {uniform("factor", 1)};
    case ShaderPreset::noise: return {uniform("seed", 81), uniform("power", 0.03)};
    case ShaderPreset::radial_blur:
      return {uniform("centerX", 0.5), uniform("centerY", 0.5), uniform("power", 0.01),
              uniform("sampleCount", 6)};
    case ShaderPreset::shockwave:
      return {uniform("progress", 0.2), uniform("centerX", 0.5),    uniform("centerY", 0.5),
              uniform("width", 0.1),    uniform("distortion", 0.8), uniform("expand", 10)};
    case ShaderPreset::vignette: break;
  }
  return {uniform("color", 0, 0, 0, 1), uniform("extend", 0.25), uniform("radius", 15)};
}

/// Takes the parts of one declaration off a text. After a part that is not there, it has failed.
class DeclarationScanner {
 public:
  explicit DeclarationScanner(std::string_view text) : text_(text) {}

  bool has_failed() const { return has_failed_; }

  void literal(std::string_view part) {
    has_failed_ = has_failed_ || !text_.starts_with(part);
    if (!has_failed_) text_.remove_prefix(part.size());
  }
  void spaces() {
    take_while([](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); });
  }
  std::string_view word() {
    return take_while(
        [](char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; });
  }
  std::string_view up_to(char end) {
    return take_while([end](char letter) { return letter != end; });
  }

 private:
  /// Takes at least one character.
  template <typename Test>
  std::string_view take_while(const Test& test) {
    if (has_failed_) return {};
    const std::string_view taken(text_.begin(), std::ranges::find_if_not(text_, test));
    has_failed_ = taken.empty();
    text_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view text_;
  bool has_failed_ = false;
};

/// `text` starts after the word "uniform".
std::optional<UniformDefault> scan_default(std::string_view text) {
  DeclarationScanner scanner(text);
  UniformDefault stated;
  scanner.spaces();
  stated.type = scanner.word();
  scanner.spaces();
  stated.name = scanner.word();
  scanner.literal(";");
  scanner.spaces();
  scanner.literal("//");
  scanner.spaces();
  scanner.literal("%");
  stated.value = scanner.up_to('%');
  scanner.literal("%");
  if (scanner.has_failed()) return std::nullopt;
  return stated;
}

/// 0 for a type that cannot have a default.
std::size_t component_count(std::string_view type) {
  if (type == "float") return 1;
  if (type == "vec2") return 2;
  return type == "vec4" ? 4 : 0;
}

}  // namespace

std::optional<ShaderPreset> find_preset(std::string_view name) {
  constexpr std::string_view kExtension = ".glsl";
  std::string plain = lower_case(trim(name));
  if (plain.ends_with(kExtension)) plain.resize(plain.size() - kExtension.size());
  std::erase_if(plain, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
  const auto* found = std::ranges::find(kPresetNames, plain, lower_case);
  if (found == kPresetNames.end()) return std::nullopt;
  return static_cast<ShaderPreset>(found - kPresetNames.begin());
}

Shader preset_shader(ShaderPreset preset) {
  return {.preset = preset,
          .name = std::string(kPresetNames[static_cast<std::size_t>(preset)]),
          .uniforms = preset_uniforms(preset)};
}

std::vector<UniformDefault> find_uniform_defaults(std::string_view source) {
  constexpr std::string_view kKeyword = "uniform";
  std::vector<UniformDefault> found;
  std::size_t text_line = 1;
  for (auto at = source.find(kKeyword); at != std::string_view::npos; at = source.find(kKeyword)) {
    text_line += std::ranges::count(source.substr(0, at), '\n');
    source.remove_prefix(at + kKeyword.size());
    if (auto stated = scan_default(source)) {
      stated->text_line = text_line;
      found.push_back(*stated);
    }
  }
  return found;
}

std::optional<Uniform> parse_uniform(const UniformDefault& stated) {
  const std::vector<std::string_view> parts = split(stated.value, ',');
  if (parts.size() != component_count(stated.type)) return std::nullopt;
  Uniform uniform{.name = std::string(stated.name)};
  for (const std::string_view part : parts) {
    const std::optional<double> number = parse_decimal(part);
    if (!number || !in_float_range(*number)) return std::nullopt;
    uniform.value.push_back(*number);
  }
  return uniform;
}

}  // namespace chartd
