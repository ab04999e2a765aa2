#pragma once

#include <string>

#include "common/check/inspection.hpp"

namespace chartd {

/// Inspects a revision with enough findings listed to tell which are new.
Inspection inspect_for_diff(InspectRequest request);

/// What differs between two revisions, as JSON: in the chart, the files and the findings.
/// Both must have a chart.
std::string revision_diff_json(const Inspection& before, const Inspection& after,
                               Language language);

}  // namespace chartd
