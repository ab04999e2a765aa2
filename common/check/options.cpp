#include "common/check/options.hpp"

#include "common/base/text.hpp"

namespace chartd {
namespace {

std::string no_such_rule(std::string_view id) {
  return fmt::format("{} is not a rule; `chartctl explain` lists them", quote(id));
}

struct SeverityChange {
  Rule rule;
  Severity severity;
};

tl::expected<SeverityChange, std::string> parse_change(std::string_view entry) {
  const auto parts = split(entry, '=');
  const auto severity = parts.size() == 2 ? parse_severity(trim(parts[1])) : std::nullopt;
  if (!severity) {
    return tl::unexpected(
        fmt::format("{} must be RULE=error, RULE=warning, RULE=hint or RULE=off", quote(entry)));
  }
  const RuleInfo* info = find_rule(trim(parts[0]));
  if (info == nullptr) return tl::unexpected(no_such_rule(trim(parts[0])));
  if (info->severity == Severity::error && *severity != Severity::error) {
    return tl::unexpected(fmt::format("{} is an error, which cannot be made milder", info->id));
  }
  return SeverityChange{info->rule, *severity};
}

}  // namespace

std::vector<Setting> settings_of(CheckSettings& settings) {
  Limits& limits = settings.limits;
  Thresholds& at = settings.thresholds;
  constexpr double kLargestJson = 4000.0 * kMiB;  // simdjson's own limit is 4 GiB
  constexpr double kMostItems = 2e9;
  return {
      {"max_upload_bytes", &limits.max_upload_bytes, "The largest package.", 1},
      {"max_unpacked_bytes", &limits.max_unpacked_bytes, "The most that a package unpacks to.", 1},
      {"max_chart_bytes", &limits.max_chart_bytes, "The largest chart file.", 1, kLargestJson},
      {"max_zip_entries", &limits.max_zip_entries, "The most entries in a package.", 1, kMostItems},
      {"max_json_depth", &limits.max_json_depth, "The deepest nesting of JSON.", 1, 1000},
      {"max_lines", &limits.max_lines, "The most judge lines in a chart.", 1, kMostItems},
      {"max_layers", &limits.max_layers, "The most event layers on one line.", 1, kMostItems},
      {"max_notes", &limits.max_notes, "The most notes in a chart.", 1, kMostItems},
      {"max_events", &limits.max_events, "The most events in a chart.", 1, kMostItems},
      {"max_table_pieces", &limits.max_table_pieces, "The most pieces in a floor table.", 1},
      {"max_music_seconds", &limits.max_music_seconds, "The longest music.", 1},
      {"large_package_bytes", &at.large_package_bytes, "package-large fires above this size."},
      {"large_picture_px", &at.large_picture_px, "picture-size fires on a side longer than this."},
      {"small_cover_width_px", &at.small_cover_width_px, "picture-size fires on a narrower cover."},
      {"small_cover_height_px", &at.small_cover_height_px, "picture-size fires on a lower cover."},
      {"speed_swing_limit", &at.speed_swing_limit,
       "speed-easing-degenerate fires on a swing of this many times the event's change.", 1},
      {"divergence_px", &at.divergence_px, "speed-model-divergence fires above this distance."},
      {"floor_precision_px", &at.floor_precision_px, "floor-precision fires above this floor."},
      {"note_overlap_px", &at.note_overlap_px, "note-overlap fires within this distance."},
      {"note_x_px", &at.note_x_px, "note-x-large fires beyond this positionX."},
      {"swipe_seconds", &at.swipe_seconds, "tap-after-flick and tap-after-drag fire within this.",
       0, 10},
      {"read_seconds", &at.read_seconds, "short-read-time fires on a note seen for less.", 0, 10},
      {"listed_findings", &settings.listed_findings,
       "How many findings of one rule a report lists; the rest are counted.", 1, 1e6},
      {"rule_severity", &settings.rule_severity,
       "Other severities for rules, each as RULE=error, warning, hint or off."},
  };
}

std::optional<std::string> settings_problem(const CheckSettings& settings) {
  for (const std::string& entry : settings.rule_severity) {
    if (const auto change = parse_change(entry); !change) return "rule_severity: " + change.error();
  }
  return std::nullopt;
}

Findings empty_findings(const CheckSettings& settings) {
  Findings findings(static_cast<std::size_t>(settings.listed_findings));
  for (const std::string& entry : settings.rule_severity) {
    if (const auto change = parse_change(entry)) {
      findings.set_severity(change->rule, change->severity);
    }
  }
  return findings;
}

std::optional<std::string> options_problem(const ReportOptions& options) {
  for (const std::string& id : options.ignore) {
    const RuleInfo* info = find_rule(id);
    if (info == nullptr) return no_such_rule(id);
    if (info->severity == Severity::error) {
      return fmt::format("{} is an error, which cannot be ignored", id);
    }
  }
  return std::nullopt;
}

}  // namespace chartd
