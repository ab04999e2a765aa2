#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/base/language.hpp"
#include "common/base/setting.hpp"
#include "common/findings/findings.hpp"
#include "common/findings/limits.hpp"

namespace chartd {

/// Where rules start to fire. Each member's name is its setting's key.
struct Thresholds {
  std::int64_t large_package_bytes = 100 * kMiB;
  std::int64_t large_picture_px = 4096;
  std::int64_t small_cover_width_px = 960;
  std::int64_t small_cover_height_px = 540;
  double speed_swing_limit = 10;
  double divergence_px = 10;
  double floor_precision_px = 7e6;
  double note_overlap_px = 1;
  double note_x_px = 675;
  double swipe_seconds = 0.16;
  double read_seconds = 0.15;
  double double_tap_seconds = 0.02;
  double flick_gap_seconds = 0.04;
  std::int64_t max_fingers = 5;
  double offset_mismatch_ms = 20;
  double tempo_drift_ms = 15;
};

/// What decides the findings of a package.
struct CheckSettings {
  Limits limits;
  Thresholds thresholds;
  std::int64_t listed_findings = Findings::kDefaultListed;
  std::vector<std::string> rule_severity;  ///< each is RULE=error, warning, hint or off
};

std::vector<Setting> settings_of(CheckSettings& settings);

/// The time limit is a setting apart, since a cached report does not depend on it.
Setting validation_timeout_setting(double& seconds);

/// What is wrong with the settings, if anything.
std::optional<SettingProblem> settings_problem(const CheckSettings& settings);

/// No findings yet, under the settings' severities. Entries that have a problem are passed over.
Findings empty_findings(const CheckSettings& settings);

/// What decides how findings are reported. One inspection serves any of these.
struct ReportOptions {
  bool strict = false;        ///< warnings fail too
  bool target_phira = false;  ///< findings that break Phira are errors
  std::vector<std::string> ignore;
  std::string source;  ///< if given, the report's `source`: the path that was checked
};

/// What is wrong with the options, if anything.
std::optional<Text> options_problem(const ReportOptions& options);

}  // namespace chartd
