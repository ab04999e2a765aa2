#pragma once

#include <span>
#include <string>
#include <string_view>

#include "common/check/inspection.hpp"
#include "common/check/options.hpp"

namespace chartd {

/// The report's `ok`.
bool passes(const Inspection& inspection, const ReportOptions& options);

/// The report, on one line with no line end. It is always valid UTF-8.
std::string report_json(const Inspection& inspection, const ReportOptions& options);

/// As a report for people calls it.
FixedText name_of(Severity severity);

struct TextStyle {
  Language language = Language::english;  ///< of the headings; the messages are the report's
  bool color = false;
};

/// A report for people: grouped by rule, with a summary last. The JSON may come from a server, so
/// all of its text is made printable. Throws std::invalid_argument if it is not a report.
std::string report_text(std::string_view report_json, const TextStyle& style = {});

/// One SARIF 2.1.0 log for reports that each have a `source`.
std::string report_sarif(std::span<const std::string> reports_json, Language language);

}  // namespace chartd
