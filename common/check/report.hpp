#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/json_fields.hpp"
#include "common/base/language.hpp"
#include "common/check/chart_details.hpp"
#include "common/check/inspection.hpp"
#include "common/check/options.hpp"
#include "common/check/reported_timing.hpp"

namespace chartd {

/// How many findings there are, listed or not.
struct FindingCounts {
  std::size_t error = 0;
  std::size_t warning = 0;
  std::size_t hint = 0;

  bool operator==(const FindingCounts&) const = default;
};

/// A finding as a report shows it. From `file` on, what does not apply is empty.
struct ReportedFinding {
  std::string rule;  ///< its id; a newer server may send one that find_rule() does not know
  Severity severity = Severity::error;  ///< after the settings and the options
  Breaks breaks = Breaks::nothing;
  Text message;
  Text fix;
  std::string file;
  std::string pointer;              ///< a JSON pointer into the file
  std::optional<std::size_t> line;  ///< the judge line
  std::optional<std::size_t> layer;
  std::string beat;                        ///< as RPE shows it, such as "12:1/4"
  std::optional<double> seconds;           ///< chart time
  std::optional<double> music_time;        ///< the same instant, with the offset added
  std::optional<std::size_t> text_line;    ///< from 1
  std::optional<std::size_t> text_column;  ///< from 1, in characters
};

/// How many findings of a rule are counted but not listed.
struct OmittedFindings {
  std::string rule;
  std::size_t count = 0;
};

/// The result of a check, in both languages. Every format is written from it.
struct Report {
  /// Whether the package passes: it has no error and, if the check is strict, no warning. Nothing
  /// else decides that.
  bool ok = false;
  std::string id;      ///< empty if the input could not be hashed
  std::string source;  ///< the path that was checked; empty in a server's report
  SourceKind source_kind = SourceKind::zip;
  std::optional<ChartDetails> chart;
  FindingCounts counts;
  std::vector<ReportedFinding> findings;  ///< the most severe first, then by rule
  std::vector<OmittedFindings> omitted;
  bool is_deep = false;
  std::optional<ReportedTiming> timing;
};

Report make_report(const Inspection& inspection, const ReportOptions& options = {});

/// Why a report is not ok, as "file: message (rule)". Empty if it is ok.
Text first_error_of(const Report& report);

// JSON

/// The report, on one line with no line end. It is always valid UTF-8.
std::string report_json(const Report& report, Language language = Language::english);

/// The same as a value, to go inside another reply. The ordered one keeps the order of the keys.
Json report_to_json(const Report& report, Language language);
OrderedJson report_to_ordered_json(const Report& report, Language language);
OrderedJson finding_to_ordered_json(const ReportedFinding& finding, Language language);

/// The report's "counts" object, which the catalogue stores too.
Json to_json(const FindingCounts& counts);
/// Throws BadField.
FindingCounts read_finding_counts(const Fields& fields);

/// For a report that a server has sent. Its texts are in one language, which then stands for both.
/// Throws UserError if it is not a report.
Report read_report(std::string_view json);

// Text, HTML and SARIF

/// As a report for people calls it.
FixedText name_of(Severity severity);

struct TextStyle {
  Language language = Language::english;
  bool color = false;
};

/// A report for people: grouped by rule, with a summary last. All of its text is made printable.
std::string report_text(const Report& report, const TextStyle& style = {});

/// One page that needs no other file and runs no script.
std::string report_html(std::span<const Report> reports, Language language);

/// One SARIF 2.1.0 log for reports that each have a `source`. add_text_positions() gives more of
/// their findings a region.
std::string report_sarif(std::span<const Report> reports, Language language);

}  // namespace chartd
