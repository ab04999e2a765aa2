#pragma once

#include <optional>
#include <vector>

#include "common/check/report.hpp"
#include "common/check/reported_spot.hpp"
#include "server/playtest/series/changes.hpp"
#include "server/playtest/series/series_cache.hpp"
#include "server/playtest/series/spots.hpp"

namespace chartd::server {

/// What a series' records tell about the shown revision. It refers to the records and the report.
struct SeriesSummary {
  const SeriesRecords& records;
  /// The revision that changes are counted from, or null.
  const RevisionTally* base = nullptr;
  std::vector<const PlacedMark*> marks;  ///< those that the query takes, by position
  std::vector<Spot> spots;
};

/// `report` is the shown revision's.
SeriesSummary summarise_series(const SeriesRecords& records, const SeriesRequest& request,
                               const Report& report);

/// `measured` is the music's lag, if one offset can mend it. docs/http.md gives the JSON.
Json series_summary_json(const SeriesSummary& summary,
                         const std::optional<ReportedTiming>& measured, Language language);

/// For the HTML report.
std::vector<ReportedSpot> reported_spots(const SeriesSummary& summary);

}  // namespace chartd::server
