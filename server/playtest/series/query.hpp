#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "server/playtest/feedback.hpp"
#include "server/playtest/records.hpp"

namespace chartd::server {

/// Rates that differ by less than a thousandth are one.
inline double nominal_rate(double rate) { return std::round(rate * 1000) / 1000; }

/// Which records a summary or an export is about.
struct PlaytestQuery {
  enum class Scope { revision, series };

  /// A player who sent no device is chosen by name.
  bool takes(const std::optional<std::string>& their_device, const std::string& name) const {
    return !device || *device == (their_device ? *their_device : name);
  }
  bool takes(const NoteResult& result) const {
    return (!rate || nominal_rate(*rate) == nominal_rate(result.rate)) &&
           takes(result.device, result.player);
  }
  bool takes(const PlacedMark& placed, const StoredChart& shown) const {
    return (scope == Scope::series || placed.revision == shown.revision) &&
           takes(placed.mark.device, placed.mark.player);
  }

  /// The revisions in scope that have results, the newest first.
  std::vector<playtest::PlayedChart> played_charts(Database& db, const StoredChart& shown) const {
    std::vector<playtest::PlayedChart> charts = playtest::played_charts(db, shown.series);
    std::erase_if(charts, [&](const playtest::PlayedChart& chart) {
      return scope == Scope::revision && chart.number != shown.number;
    });
    return charts;
  }

  bool operator==(const PlaytestQuery&) const = default;

  Scope scope = Scope::revision;
  std::optional<double> rate;
  std::optional<std::string> device;
};

}  // namespace chartd::server
