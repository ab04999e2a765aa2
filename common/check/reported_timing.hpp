#pragma once

#include <optional>
#include <vector>

#include "common/alignment/timing.hpp"
#include "common/base/json_fields.hpp"

namespace chartd {

/// What a report tells of the timing. Each member's name is its key in JSON.
struct ReportedTiming {
  double lag_ms = 0;
  double suggested_offset_seconds = 0;  ///< in place of the report's chart.offset_seconds
  double confidence = 0;
  double drift_ms = 0;
  std::optional<double> other_lag_ms;
  std::vector<LagPoint> points;
};

/// `offset_seconds` is the offset under which the timing was measured.
ReportedTiming reported_timing(const Timing& timing, double offset_seconds);

OrderedJson to_ordered_json(const ReportedTiming& timing);
/// Throws BadField.
ReportedTiming read_reported_timing(const Fields& fields);

}  // namespace chartd
