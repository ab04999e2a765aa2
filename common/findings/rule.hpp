#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "common/base/language.hpp"

namespace chartd {

/// `off` is for settings only: it drops a rule's findings.
enum class Severity : std::uint8_t { error, warning, hint, off };

std::string_view to_string(Severity severity);
std::optional<Severity> parse_severity(std::string_view name);

/// Reports list the rules of one severity in this order. Each has an entry in texts/.
enum class Rule : std::uint8_t {
  package_unreadable,
  package_unsafe_path,
  limit_exceeded,
  chart_missing,
  music_missing,
  package_nested,
  package_compression,
  package_name_encoding,
  package_reserved_name,
  package_large,
  info_syntax,
  info_value,
  info_missing,
  info_mismatch,
  metadata_missing,
  level_mismatch,
  text_encoding,
  asset_name_mismatch,
  asset_missing,
  asset_format,
  extra_invalid,
  line_csv,
  gif_still,
  media_damaged,
  asset_unused,
  extra_tempo,
  picture_size,
  music_mp3,

  chart_syntax,
  chart_structure,
  bpm_invalid,
  father_cycle,
  chart_preamble,
  field_missing,
  field_type,
  field_duplicate,
  pec_syntax,
  beat_denominator,
  bpm_order,
  note_type,
  father_range,
  bpmfactor_ignored,
  texture_unscaled,
  not_drawn,
  control_dropped,
  feature_unsupported,
  uniform_scale,
  check_incomplete,

  event_list_empty,
  event_order,
  event_late_start,
  event_reversed,
  event_overlap,
  easing_unknown,
  text_overshoot,
  alpha_range,
  speed_easing_degenerate,
  speed_bezier,
  speed_model_divergence,
  floor_precision,

  offset_mismatch,
  tempo_drift,
  note_out_of_music,
  hold_outlasts_music,
  event_after_music,
  hold_length,
  note_overlap,
  tap_doubled,
  note_off_screen,
  too_many_fingers,
  flicks_dense,
  tap_after_flick,
  tap_after_drag,
  short_read_time,
  note_x_large,
  hold_cover,
  no_notes,
};

inline constexpr std::size_t kRuleCount = static_cast<std::size_t>(Rule::no_notes) + 1;

struct RuleInfo {
  Rule rule;
  std::string_view id;  ///< public and stable
  Severity severity;    ///< unless a setting changes it
  FixedText title;
  FixedText about;
  FixedText fix;
};

/// In the order of Rule.
std::span<const RuleInfo> all_rules();
const RuleInfo& info_of(Rule rule);
/// Null if no rule has this id.
const RuleInfo* find_rule(std::string_view id);

}  // namespace chartd
