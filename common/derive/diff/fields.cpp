#include "common/derive/diff/fields.hpp"

#include "common/chart/event_lists.hpp"

namespace chartd::diff {
namespace {

Json nodes_of(const Control& control) {
  Json nodes = Json::array();
  for (const ControlNode& node : control) nodes.push_back({node.distance, node.value, node.easing});
  return nodes;
}

}  // namespace

Json fields_of(const Chart& chart, const Note& note) {
  return {{"type", to_string(note.type)},
          {"positionX", note.x},
          {"endTime", format_beat(note.end_beat)},
          {"above", note.above},
          {"isFake", note.fake},
          {"speed", note.speed},
          {"size", note.size},
          {"yOffset", note.y_offset},
          {"alpha", note.alpha},
          {"visibleTime", note.visible_seconds},
          {"judgeArea", note.judge_area},
          {"tint", or_null(note.tint)},
          {"tintHitEffects", or_null(note.hit_effect_tint)},
          {"hitsound", hitsound_of(chart, note)}};
}

Json fields_of(const Line& line) {
  return {{"Name", line.name},
          {"Texture", line.texture},
          {"anchor", line.anchor},
          {"bpmfactor", line.bpm_factor},
          {"father", or_null(line.father)},
          {"rotateWithFather", line.rotate_with_father},
          {"zOrder", line.z_order},
          {"attachUI", kAttachedUiNames[static_cast<std::size_t>(line.attached_ui)]},
          {"isCover", line.is_cover},
          {"isGif", line.is_gif},
          {"integrateSpeedEasings", line.integrate_speed_easings},
          {"alphaControl", nodes_of(line.alpha_control)},
          {"posControl", nodes_of(line.pos_control)},
          {"sizeControl", nodes_of(line.size_control)},
          {"skewControl", nodes_of(line.skew_control)},
          {"yControl", nodes_of(line.y_control)}};
}

}  // namespace chartd::diff
