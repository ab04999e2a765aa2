#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/check/report.hpp"
#include "common/protocol/errors.hpp"
#include "server/library/database.hpp"

// The findings that the host has dismissed, as they are stored: in the lines of one revision.

namespace chartd::server {

/// What makes a finding the same one in each revision. The file and the pointer are empty if it
/// has a line, since they change when a note or a line is inserted.
struct Dismissal {
  std::string rule;
  std::optional<std::size_t> line;
  std::optional<std::size_t> layer;
  std::string beat;
  std::string file;
  std::string pointer;

  auto operator<=>(const Dismissal&) const = default;
};

Dismissal dismissal_of(const ReportedFinding& finding);
/// The body of a request, which may be a whole finding of a report.
Outcome<Dismissal> decode_dismissal(std::string_view body);
/// As in a report, what does not apply is left out.
Json dismissal_json(const Dismissal& dismissal);

namespace playtest {

void add_dismissal(Database& db, const std::string& chart, const Dismissal& dismissal);
void remove_dismissal(Database& db, const std::string& chart, const Dismissal& dismissal);
std::vector<Dismissal> held_dismissals(Database& db, const std::string& chart);

}  // namespace playtest
}  // namespace chartd::server
