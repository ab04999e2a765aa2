#include "common/package/extra/extra_file.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include "common/chart/json/json_value.hpp"
#include "common/chart/timing.hpp"
#include "common/package/extra/shader.hpp"

namespace chartd {
namespace {

/// Null if `object` is no object, or has no such member.
const Json& member_of(const Json& object, const char* key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

std::optional<double> number_of(const Json& value) {
  return value.is_number() ? in_float_range(value.get<double>()) : std::nullopt;
}

/// Empty unless the value is a list of nothing but numbers.
std::vector<double> numbers_of(const Json& list) {
  if (!list.is_array()) return {};
  std::vector<double> numbers;
  for (const Json& item : list) {
    const std::optional<double> number = number_of(item);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<double> beat_of(const Json& value) {
  const std::vector<double> parts = numbers_of(value);
  if (parts.size() != 3 || parts[2] == 0) return std::nullopt;
  const double beat = parts[0] + parts[1] / parts[2];
  return std::abs(beat) <= kLargestBeat ? std::optional(beat) : std::nullopt;
}

/// The one, two or four components of a number, a pair or a colour. Empty for anything else.
std::vector<double> components_of(const Json& value) {
  if (const std::optional<double> number = number_of(value)) return {*number};
  std::vector<double> numbers = numbers_of(value);
  if (numbers.size() == 2) return numbers;
  if (numbers.size() != 4) return {};
  for (double& channel : numbers) channel /= UINT8_MAX;
  return numbers;
}

Curve curve_of(const Json& event) {
  const double easing = number_of(member_of(event, "easingType")).value_or(Easing::kLinear);
  return {.clip_left = number_of(member_of(event, "easingLeft")).value_or(0),
          .clip_right = number_of(member_of(event, "easingRight")).value_or(1),
          .easing = static_cast<int>(std::clamp<double>(easing, INT32_MIN, INT32_MAX))};
}

/// Reads the model from the repaired JSON.
class ExtraModelReader {
 public:
  ExtraModelReader(const Package& package, const Chart& chart, ExtraFile& file)
      : package_(package), chart_(chart), model_(file.model), faults_(file.faults) {}

  void read(const Json& root) {
    model_.tempo = read_tempo(member_of(root, "bpm")).value_or(chart_.tempo);
    const Json& effects = member_of(root, "effects");
    for (std::uint32_t i = 0; effects.is_array() && i < effects.size(); ++i) {
      read_effect(effects[i], i);
    }
    const Json& videos = member_of(root, "videos");
    for (std::uint32_t i = 0; videos.is_array() && i < videos.size(); ++i) read_video(videos[i], i);
  }

 private:
  void fault(ExtraFault::Kind kind, std::string where) {
    faults_.push_back({.kind = kind, .where = std::move(where)});
  }

  std::optional<TempoMap> read_tempo(const Json& bpm) {
    std::vector<TempoChange> changes;
    if (const auto number = number_of(bpm)) changes.push_back({.beat = 0, .bpm = *number});
    for (std::size_t i = 0; bpm.is_array() && i < bpm.size(); ++i) {
      const auto beat = beat_of(member_of(bpm[i], "time"));
      const auto number = number_of(member_of(bpm[i], "bpm"));
      if (!beat || !number) return std::nullopt;
      changes.push_back({.beat = *beat, .bpm = *number, .origin = i});
    }
    if (changes.empty()) return std::nullopt;
    if (std::ranges::min(changes, {}, &TempoChange::bpm).bpm > 0) return TempoMap(changes);
    fault(ExtraFault::Kind::bpm_not_positive, "/bpm");
    return std::nullopt;
  }

  /// One animation for each component. Empty if the value has no clear meaning.
  std::vector<Animation> read_animations(const Json& value, const Json::json_pointer& pointer) {
    std::vector<Animation> animations;
    for (const double number : components_of(value)) animations.push_back({.before = number});
    if (!animations.empty() || !value.is_array()) return animations;
    for (std::uint32_t i = 0; i < value.size(); ++i) {
      const Json& event = value[i];
      const auto start_beat = beat_of(member_of(event, "startTime"));
      const auto end_beat = beat_of(member_of(event, "endTime"));
      const std::vector<double> start = components_of(member_of(event, "start"));
      const std::vector<double> end = components_of(member_of(event, "end"));
      if (!start_beat || !end_beat || start.empty() || end.empty()) return {};
      if (i == 0) animations.resize(start.size());
      if (start.size() != animations.size() || end.size() != animations.size()) {
        fault(ExtraFault::Kind::mixed_variable, (pointer / i).to_string());
        return {};
      }
      for (std::size_t part = 0; part < animations.size(); ++part) {
        animations[part].events.push_back({.start_time = model_.tempo.seconds_at(*start_beat),
                                           .end_time = model_.tempo.seconds_at(*end_beat),
                                           .start_beat = *start_beat,
                                           .end_beat = *end_beat,
                                           .start = start[part],
                                           .end = end[part],
                                           .curve = curve_of(event),
                                           .origin = i});
      }
    }
    for (Animation& animation : animations) {
      std::ranges::stable_sort(animation.events, {}, &Event::start_time);
      animation.before = animation.events.front().start;
    }
    return animations;
  }

  std::optional<Shader> read_shader_file(const std::string& name) {
    const Package::File* file = package_.find(name);
    if (file == nullptr || file->size == 0) return std::nullopt;
    if (file->size > shader_bytes_left_) {
      fault(ExtraFault::Kind::shader_too_large, name);
      return std::nullopt;
    }
    shader_bytes_left_ -= file->size;
    std::string bytes = package_.read(*file);
    if (!is_utf8(bytes)) fault(ExtraFault::Kind::shader_not_utf8, name);
    Shader shader{.name = name, .source = decode_text(std::move(bytes)).text};
    for (const UniformDefault& stated : find_uniform_defaults(shader.source)) {
      if (auto uniform = parse_uniform(stated)) shader.uniforms.push_back(std::move(*uniform));
    }
    return shader;
  }

  std::optional<std::size_t> shader_index(const Json& value) {
    if (!value.is_string()) return std::nullopt;
    const auto& name = value.get_ref<const std::string&>();
    const auto [known, is_new] = shader_indices_.try_emplace(name);
    if (!is_new) return known->second;
    const bool is_file = name.starts_with(kShaderFileMark);
    const std::string bare_name = name.substr(is_file ? kShaderFileMark.size() : 0);
    std::optional<Shader> shader;
    if (is_file) {
      shader = read_shader_file(bare_name);
    } else if (const auto preset = find_preset(name)) {
      shader = preset_shader(*preset);
    }
    if (!shader) {
      model_.unusable.push_back(bare_name);
      return std::nullopt;
    }
    known->second = model_.shaders.size();
    model_.shaders.push_back(std::move(*shader));
    return known->second;
  }

  std::vector<Variable> read_variables(const Json& object, const Json::json_pointer& pointer) {
    std::vector<Variable> variables;
    if (!object.is_object()) return variables;
    for (const auto& item : object.items()) {
      std::vector<Animation> components = read_animations(item.value(), pointer / item.key());
      if (components.empty()) continue;
      variables.push_back({.name = item.key(), .components = std::move(components)});
    }
    return variables;
  }

  void read_effect(const Json& effect, std::uint32_t origin) {
    const auto start = beat_of(member_of(effect, "start"));
    const auto end = beat_of(member_of(effect, "end"));
    const auto shader = shader_index(member_of(effect, "shader"));
    auto variables =
        read_variables(member_of(effect, "vars"), Json::json_pointer("/effects") / origin / "vars");
    if (!start || !end || !shader) return;
    model_.effects.push_back({.start_time = model_.tempo.seconds_at(*start),
                              .end_time = model_.tempo.seconds_at(*end),
                              .start_beat = *start,
                              .end_beat = *end,
                              .shader = *shader,
                              .is_global = member_of(effect, "global") == true,
                              .variables = std::move(variables),
                              .origin = origin});
  }

  /// A video's alpha or dim, which keeps its default until its first event.
  void read_share(const Json& value, const Json::json_pointer& pointer, Animation& share) {
    std::vector<Animation> read = read_animations(value, pointer);
    if (read.size() != 1) return;
    if (read.front().events.empty()) share.before = read.front().before;
    share.events = std::move(read.front().events);
  }

  void read_video(const Json& entry, std::uint32_t origin) {
    const Json::json_pointer pointer = Json::json_pointer("/videos") / origin;
    Video video{.origin = origin};
    read_share(member_of(entry, "alpha"), pointer / "alpha", video.alpha);
    read_share(member_of(entry, "dim"), pointer / "dim", video.dim);
    if (const Json& line = member_of(member_of(entry, "attach"), "line");
        line.is_number_unsigned()) {
      if (line.get<std::uint64_t>() < chart_.lines.size()) {
        video.line = line.get<std::uint32_t>();
      } else {
        fault(ExtraFault::Kind::absent_line, (pointer / "attach" / "line").to_string());
      }
    }
    if (const Json& scale = member_of(entry, "scale"); scale.is_string()) {
      const auto* name = std::ranges::find(kVideoScaleNames, scale.get<std::string>());
      if (name != kVideoScaleNames.end())
        video.scale = static_cast<VideoScale>(name - kVideoScaleNames.begin());
    }
    const Json& path = member_of(entry, "path");
    const Json& time = member_of(entry, "time");
    const std::optional<double> beat = time.is_null() ? 0 : beat_of(time);
    if (!path.is_string() || !beat) return;
    video.file = path.get<std::string>();
    if (package_.find(video.file) == nullptr) {
      model_.unusable.push_back(video.file);
      return;
    }
    video.start_beat = *beat;
    video.start_time = model_.tempo.seconds_at(*beat);
    model_.videos.push_back(std::move(video));
  }

  const Package& package_;
  const Chart& chart_;
  Extra& model_;
  std::vector<ExtraFault>& faults_;
  /// By the name in the file. Empty for a shader that cannot be had.
  std::map<std::string, std::optional<std::size_t>> shader_indices_;
  std::uint64_t shader_bytes_left_ = kMaxExtraJsonBytes;
};

}  // namespace

std::optional<ExtraFile> read_extra_file(const Package& package, const Chart& chart,
                                         const Limits& limits) {
  const Package::File* source = package.find(kExtraJsonName);
  if (source == nullptr || source->size > kMaxExtraJsonBytes) return std::nullopt;
  ExtraFile file{.decoded = decode_text(package.read(*source))};
  // The walk bounds the depth, and tells where a fault is.
  file.syntax_error =
      walk_json(file.decoded.text, source->name, limits.max_json_depth, [](JsonValue&) {});
  if (file.syntax_error) return file;
  file.json = Json::parse(file.decoded.text, /*cb=*/nullptr, /*allow_exceptions=*/false);
  file.repairs = repair_extra(file.json, package, chart.tempo);
  ExtraModelReader(package, chart, file).read(file.json);
  return file;
}

}  // namespace chartd
