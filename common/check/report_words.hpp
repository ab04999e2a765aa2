#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/check/report.hpp"

// The wording that the formats for people share. A user's text in it is not yet made safe.

namespace chartd {

/// The chart's name, level, charter, counts, length and format.
std::vector<std::string> chart_facts(const ChartDetails& chart, Language language);

/// The judge line, layer, beat and time, as far as the finding has them.
std::vector<std::string> chart_place(const ReportedFinding& finding, Language language);

/// As RPE shows it, where the finding is on a line; else the place in the file.
std::string place_text(const ReportedFinding& finding, Language language);

/// Such as "0 errors, 1 warning, 2 hints".
Text counts_text(const FindingCounts& counts);

/// One sentence on the timing of a deep report.
Text timing_text(const std::optional<ReportedTiming>& timing);

/// Runs of findings of one rule and one severity.
std::vector<std::span<const ReportedFinding>> groups_of(const Report& report);

}  // namespace chartd
