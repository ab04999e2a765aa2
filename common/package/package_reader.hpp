#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/chart/chart_reader.hpp"
#include "common/package/info_file.hpp"
#include "common/package/line_csv.hpp"
#include "common/package/media.hpp"
#include "common/package/package.hpp"

namespace chartd {

struct NamedInfoFile {
  std::string name;
  InfoFile content;
};

/// The chart of a package, and which of its files is which.
struct PackageContents {
  std::vector<NamedInfoFile> info_files;  ///< in the order of kInfoFileNames
  PackageInfo info;
  std::optional<Chart> chart;
  LineCsv line_csv;                ///< not yet applied to the chart
  std::string chart_sha256;        ///< if asked for
  std::string named_illustration;  ///< as the info file or META gives it, found or not
};

/// Reads the info files and the chart, and finds the music and the picture. Sets `reading.file`.
/// Throws a Refusal where reading cannot go on.
PackageContents read_package(const Package& package, ChartReading& reading, bool hash_chart);

/// Fills the fields that `info` lacks from the chart's META.
void fill_from_meta(PackageInfo& info, const ChartMeta& meta);

/// Throws a Refusal if a chart file of this size is too large.
void allow_chart_bytes(std::uint64_t size, const ChartReading& reading);

}  // namespace chartd
