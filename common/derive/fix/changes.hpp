#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>

#include "common/base/language.hpp"

namespace chartd {

enum class Change : std::uint8_t {
  repacked,
  file_dropped,
  info_written,
  info_repaired,
  hold_cover_set,
  uniform_scale_set,
  name_corrected,
  text_recoded,
  encoding_guessed,
  converted_to_rpe,
  fields_repaired,
  extra_repaired,
  extra_tempo_added,
  fathers_removed,
  tempo_ordered,
  bpmfactor_folded,
  lists_tidied,
  events_started,
  events_trimmed,
  easings_replaced,
  speeds_baked,
  gif_events_dropped,
  gif_events_added,
  gif_delays_added,
  textures_scaled,
  text_uncovered,
  controls_kept,
  line_csv_applied,
  alpha_codes_converted,
  offset_shifted,
};

struct ChangeInfo {
  std::string_view id;  ///< public and stable
  FixedText what;       ///< reads well with a count after it
};

const ChangeInfo& info_of(Change change);

/// How often each change was made.
class Changes {
 public:
  void add(Change change, std::size_t count = 1) {
    if (count > 0) counts_[change] += count;
  }
  const std::map<Change, std::size_t>& counts() const { return counts_; }

 private:
  std::map<Change, std::size_t> counts_;
};

}  // namespace chartd
