#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/base/json_fields.hpp"
#include "common/check/report.hpp"

namespace chartd::server {

struct NamedFile {
  std::string name;
  std::string sha256;
};

/// What the catalogue keeps of an inspection, so that a list of charts opens no package.
struct ChartDescription {
  ChartDetails chart;
  FindingCounts counts;
  std::optional<NamedFile> music;
  std::optional<NamedFile> cover;
};

/// The inspection must have a chart.
ChartDescription description_of(const Inspection& inspection);

/// As both the catalogue and the API have it.
Json to_json(const ChartDescription& description);
/// Throws if the text is not such JSON.
ChartDescription read_description(std::string_view json);

}  // namespace chartd::server
