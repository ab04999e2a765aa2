#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/check/report.hpp"

namespace chartd {

/// A trouble spot of a playtest, as the HTML report shows it.
struct ReportedSpot {
  struct Misses {
    int misses = 0;
    int attempts = 0;
  };
  struct Change {
    Misses before;
    Misses after;
  };
  struct Words {
    std::string player;
    std::string text;
  };
  struct Comment {
    Words said;
    bool is_resolved = false;
    std::vector<Words> answers;
  };

  double start = 0;  ///< seconds of the music
  double end = 0;
  std::string start_beat;
  std::string end_beat;
  std::vector<std::uint32_t> lines;
  Misses now;
  std::optional<Change> change;
  std::optional<double> lean_ms;  ///< negative is early
  std::vector<Comment> comments;
  std::vector<const ReportedFinding*> findings;  ///< they point into the report
};

/// A section of the page, which is empty if there are no spots.
std::string spots_html(std::span<const ReportedSpot> spots, Language language);

/// The report's page, with the spots.
std::string report_html(const Report& report, std::span<const ReportedSpot> spots,
                        Language language);

}  // namespace chartd
