#pragma once

#include <functional>
#include <optional>
#include <span>

#include "common/check/reported_spot.hpp"
#include "server/api/api.hpp"
#include "server/playtest/series/query.hpp"

// The answers that draw on the playtest records of more than one revision, or on some of them.

namespace chartd::server {

/// From `?scope=`, `?rate=` and `?device=`. Empty if none of them is given.
Outcome<std::optional<PlaytestQuery>> playtest_query_of(const Request& request);

Response series_summary_reply(Api& api, const Request& request, const StoredChart& chart,
                              const PlaytestQuery& query);

/// Answers with what `reply` makes of the chart's report, and its series' spots at full speed.
Response with_trouble_spots(
    Api& api, const StoredChart& chart, Report report,
    std::function<Response(const Report& report, std::span<const ReportedSpot> spots)> reply);

}  // namespace chartd::server
