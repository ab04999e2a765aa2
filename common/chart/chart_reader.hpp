#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <unordered_map>

#include "common/chart/acceptance.hpp"
#include "common/chart/chart.hpp"
#include "common/findings/findings.hpp"
#include "common/findings/limits.hpp"

namespace chartd {

/// The members of an RPE chart that the model has no place for: for the JSON pointer of each
/// object, text of the form `,"key":value,"key":value`.
using UnknownKeys = std::unordered_map<std::string, std::string>;

/// What a reader of any format works with.
struct ChartReading {
  std::string file;  ///< for findings
  const Limits& limits;
  Findings& findings;
  std::stop_token stop;
  UnknownKeys* unknown_keys = nullptr;     ///< filled if given
  const Acceptance* acceptance = nullptr;  ///< if given, what it refuses draws findings

  /// For a rule that a reader reports.
  Breaks breaks(Rule rule) const {
    return acceptance == nullptr ? Breaks::nothing : acceptance->breaks(rule);
  }

  /// Each throws a Refusal past its limit, and Stopped once a stop is requested.
  void allow_lines(std::size_t count) const;
  void count_notes(std::size_t more);
  void count_events(std::size_t more);

  std::int64_t notes = 0;
  std::int64_t events = 0;
};

/// Whether a file that starts with these bytes is a chart, in any format and encoding.
bool looks_like_chart(std::string head);

/// Whether it is a chart in a format that read_chart() refuses by name.
bool looks_like_foreign_chart(std::string_view head, std::string_view file_name);

/// Whether it starts as JSON or PEC does, so that reading it as a chart gives a useful message.
bool may_be_chart(std::string head);

/// Tells the encoding and the format from the content. An item with an error is left out, and the
/// result is empty if nothing can be made of the file. Throws a Refusal past a limit.
std::optional<Chart> read_chart(std::string bytes, ChartReading& reading);

}  // namespace chartd
