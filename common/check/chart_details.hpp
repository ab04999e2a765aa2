#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "common/base/json_fields.hpp"
#include "common/chart/chart.hpp"
#include "common/check/inspection.hpp"
#include "common/floor/speed_model.hpp"

namespace chartd {

/// What a report tells of its chart. Each member's name is its key in JSON.
struct ChartDetails {
  std::string name;
  std::string level;
  std::string charter;
  std::string composer;
  std::string illustrator;
  ChartFormat format = ChartFormat::rpe;
  std::optional<int> rpe_version;  ///< empty for the other formats
  SpeedModel speed_model = SpeedModel::derivative;
  double offset_seconds = 0;
  std::size_t lines = 0;
  std::size_t notes = 0;  ///< without the fake ones
  std::size_t fake_notes = 0;
  std::optional<double> music_seconds;

  bool operator==(const ChartDetails&) const = default;
};

/// Empty if no chart could be read.
std::optional<ChartDetails> chart_details_of(const Inspection& inspection);

/// A report gives all times to the microsecond.
double round_to_microsecond(double seconds);

/// The report's "chart" object, which the catalogue stores too.
Json to_json(const ChartDetails& details);
OrderedJson to_ordered_json(const ChartDetails& details);
/// Throws BadField.
ChartDetails read_chart_details(const Fields& fields);

}  // namespace chartd
