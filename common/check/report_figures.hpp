#pragma once

#include <string>
#include <string_view>

#include "common/check/report.hpp"

// The figures of the HTML report, as SVG over the song's music time.

namespace chartd {

/// Safe as an element's content and as a quoted attribute.
std::string html_escaped(std::string_view text);

/// A row for each rule, with a mark for each finding. A mark links to `anchor` followed by the
/// finding's index. Empty if no finding has a time.
std::string findings_figure(const Report& report, const std::string& anchor, Language language);

/// The lag along the song. Empty if the report has no timing.
std::string lag_figure(const Report& report, Language language);

}  // namespace chartd
