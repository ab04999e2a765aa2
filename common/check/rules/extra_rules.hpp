#pragma once

#include <string>

#include "common/findings/findings.hpp"
#include "common/findings/limits.hpp"
#include "common/package/extra/extra_file.hpp"

namespace chartd {

/// All of an extra.json and its shaders, but for whether the files that it names are there.
/// `chart` is null if none could be read.
void check_extra_file(ExtraFile& extra, const std::string& name, const Chart* chart,
                      const Limits& limits, Findings& findings);

/// Holds the file's text against what Phira accepts. It must have no syntax error.
void check_extra_shape(ExtraFile& extra, const std::string& name, const Limits& limits,
                       Findings& findings);

}  // namespace chartd
