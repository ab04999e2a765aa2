#include "common/check/reported_timing.hpp"

#include <cmath>

#include "common/chart/timing.hpp"
#include "common/check/chart_details.hpp"

namespace chartd {
namespace {

double rounded_to_decimals(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale + 0.0;  // the sum turns -0 into 0
}

}  // namespace

ReportedTiming reported_timing(const Timing& timing, double offset_seconds) {
  ReportedTiming reported{.lag_ms = rounded_to_decimals(timing.lag_ms, 1),
                          .suggested_offset_seconds = round_to_microsecond(
                              offset_seconds + std::round(timing.lag_ms) / kMillisPerSecond),
                          .confidence = rounded_to_decimals(timing.confidence, 2),
                          .drift_ms = rounded_to_decimals(timing.drift.change_ms, 1)};
  if (timing.other_lag_ms) reported.other_lag_ms = rounded_to_decimals(*timing.other_lag_ms, 1);
  for (const LagPoint& point : timing.points) {
    reported.points.push_back({.music_time = rounded_to_decimals(point.music_time, 2),
                               .lag_ms = rounded_to_decimals(point.lag_ms, 1)});
  }
  return reported;
}

OrderedJson to_ordered_json(const ReportedTiming& timing) {
  OrderedJson points = OrderedJson::array();
  for (const LagPoint& point : timing.points) {
    points.push_back({{"music_time", point.music_time}, {"lag_ms", point.lag_ms}});
  }
  return {{"lag_ms", timing.lag_ms},
          {"suggested_offset_seconds", timing.suggested_offset_seconds},
          {"confidence", timing.confidence},
          {"drift_ms", timing.drift_ms},
          {"other_lag_ms", or_null(timing.other_lag_ms)},
          {"points", std::move(points)}};
}

ReportedTiming read_reported_timing(const Fields& fields) {
  ReportedTiming timing{.lag_ms = fields.number("lag_ms"),
                        .suggested_offset_seconds = fields.number("suggested_offset_seconds"),
                        .confidence = fields.number("confidence"),
                        .drift_ms = fields.number("drift_ms"),
                        .other_lag_ms = fields.optional("other_lag_ms", &Fields::number)};
  for (const Json& item : fields.list("points")) {
    const Fields point(item);
    timing.points.push_back(
        {.music_time = point.number("music_time"), .lag_ms = point.number("lag_ms")});
  }
  return timing;
}

}  // namespace chartd
