#include "common/derive/player/extra_column.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/base/free_text.hpp"
#include "common/derive/player/curve_writer.hpp"

namespace chartd {
namespace {

/// A variable may be in any unit, so its tolerance is this share of its largest value.
constexpr double kVariableTolerance = 1e-6;
/// The player's notice names only the first few.
constexpr std::size_t kMostUnusableNames = 10;

void write_animation(CurveWriter& curves, const Animation& animation) {
  double largest = std::abs(animation.before);
  for (const Event& event : animation.events) {
    largest = std::max({largest, std::abs(event.start), std::abs(event.end)});
  }
  // A constant is kept exactly, since it may be a seed.
  const double tolerance = animation.events.empty() ? 0 : largest * kVariableTolerance;
  curves.track(animation.events, animation.before, tolerance);
}

void write_shader(Column& layout, const Shader& shader) {
  layout.text(cut_text(shader.name, kLongestQuotedText));
  layout.integer(shader.preset ? 1 : 0);
  layout.text(shader.source);
  layout.integer(shader.uniforms.size());
  for (const Uniform& uniform : shader.uniforms) {
    layout.text(uniform.name);
    layout.integer(uniform.value.size());
    for (const double component : uniform.value) layout.number(component);
  }
}

void write_effect(Column& layout, CurveWriter& curves, const Effect& effect) {
  layout.number(effect.start_time, TimeSteps::kTolerance);
  layout.number(effect.end_time, TimeSteps::kTolerance);
  layout.integer(effect.shader);
  layout.integer(effect.is_global ? 1 : 0);
  layout.integer(effect.variables.size());
  for (const Variable& variable : effect.variables) {
    layout.text(variable.name);
    layout.integer(variable.components.size());
    for (const Animation& component : variable.components) write_animation(curves, component);
  }
}

void write_video(Column& layout, CurveWriter& curves, const Video& video, const std::string& file) {
  layout.text(file);
  layout.number(video.start_time, TimeSteps::kTolerance);
  layout.integer(static_cast<std::uint64_t>(video.scale));
  layout.integer(video.line ? *video.line + 1ULL : 0);
  write_animation(curves, video.alpha);
  write_animation(curves, video.dim);
}

}  // namespace

std::optional<Column> build_extra_column(
    const Extra& extra, const std::function<std::string(const std::string&)>& file_name,
    std::size_t max_pieces, const std::stop_token& stop) {
  Column layout;
  CurveWriter curves;
  layout.integer(extra.shaders.size());
  for (const Shader& shader : extra.shaders) write_shader(layout, shader);
  layout.integer(extra.effects.size());
  for (const Effect& effect : extra.effects) write_effect(layout, curves, effect);
  layout.integer(extra.videos.size());
  for (const Video& video : extra.videos) write_video(layout, curves, video, file_name(video.file));
  const std::size_t named = std::min(extra.unusable.size(), kMostUnusableNames);
  layout.integer(named);
  for (std::size_t i = 0; i < named; ++i) {
    layout.text(cut_text(extra.unusable[i], kLongestChartName));
  }

  std::vector columns{layout};
  if (!curves.finish(columns, max_pieces, stop)) return std::nullopt;
  Column all;
  for (const Column& column : columns) all.text(column.bytes());
  return all;
}

}  // namespace chartd
