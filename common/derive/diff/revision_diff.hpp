#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/check/inspection.hpp"
#include "common/check/report.hpp"
#include "common/derive/diff/chart_diff.hpp"

namespace chartd {

struct FileChange {
  ChangeKind change = ChangeKind::changed;
  std::string name;
};

/// How the lines of two revisions are paired.
enum class LinePairing { index, content };

/// What differs between two revisions: in the chart, the files and the findings.
struct RevisionDiff {
  std::string from;  ///< the earlier revision's id
  std::string to;
  std::optional<LineMatch> lines;  ///< empty if they were paired by their index
  ChartDiff chart;
  std::vector<FileChange> files;  ///< by name
  std::vector<ReportedFinding> new_findings;
  std::vector<ReportedFinding> gone_findings;
};

/// Inspects a revision with enough findings listed to tell which are new.
Inspection inspect_for_diff(InspectRequest request);

/// Both must have a chart.
RevisionDiff diff_revisions(const Inspection& before, const Inspection& after,
                            LinePairing pairing = LinePairing::index);

/// Neighbouring lines that are still there, under other numbers.
struct MovedLines {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t count = 0;
};
std::vector<MovedLines> moved_lines(const RevisionDiff& diff);

/// On one line, with no line end.
std::string revision_diff_json(const RevisionDiff& diff, Language language);

}  // namespace chartd
