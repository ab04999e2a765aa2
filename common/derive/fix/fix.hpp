#pragma once

#include <filesystem>
#include <string>

#include "common/check/inspection.hpp"
#include "common/derive/fix/changes.hpp"

namespace chartd {

struct FixRequest {
  InspectRequest input;  ///< a zip or a folder gives a package; a bare chart gives a bare chart
  std::filesystem::path output;
  std::string name_suffix;  ///< added to the chart's name, as it stands
  /// Added to META.offset, which RPE and Phira both honour, after rounding to a millisecond. A
  /// positive shift makes the notes come later in the music.
  double offset_shift_seconds = 0;
};

struct FixResult {
  bool is_written = false;
  Changes changes;
  /// Of the output, so its findings are what could not be mended. If nothing is written, it is of
  /// the input, and its errors say why.
  Inspection inspection;
};

/// Writes a package that plays in Phira as the input does here. The same request gives the same
/// bytes. The output appears complete or not at all, and the input is never changed.
/// Throws std::system_error if a file cannot be read or written, UserError if the output is the
/// input or inside it, and Stopped on a stop.
FixResult fix_for_phira(const FixRequest& request);

}  // namespace chartd
