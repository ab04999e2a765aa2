#pragma once

#include <optional>
#include <string>

namespace chartd {

/// The `lineLength` at which the built-in line has its usual length.
inline constexpr double kUsualLineLength = 6;

/// What a package says about its chart, from its info files and the chart's META. Text that no
/// source gives is empty.
struct PackageInfo {
  std::string name;
  std::string level;
  std::string charter;
  std::string composer;
  std::string illustrator;
  std::string path;  ///< RPE's id for the chart

  /// Names of the package's files.
  std::string chart;
  std::string music;
  std::string illustration;

  std::optional<double> difficulty;
  double aspect_ratio = 16.0 / 9;
  bool force_aspect_ratio = false;  ///< the play area keeps that ratio on a narrower screen too
  double line_length = kUsualLineLength;
  double background_dim = 0.6;
  double offset_seconds = 0;  ///< added to the chart's own

  /// Switches that only Phira reads.
  bool use_rpe170_speed = false;
  bool hold_partial_cover = false;
  bool note_uniform_scale = false;
};

}  // namespace chartd
