#include "server/playtest/hand_over.hpp"

#include <algorithm>
#include <system_error>

#include "common/os/file_error.hpp"
#include "server/playtest/revision_notes.hpp"

namespace chartd::server {
namespace {

/// Nothing if the chart has nothing to hand over, or is the last of its series.
std::optional<std::string> heir_of(Database& db, const StoredChart& chart) {
  if (std::ranges::count(feedback_revisions(db, chart.series), chart.id) == 0) return std::nullopt;
  for (const StoredChart& other : catalogue::list(db, {.series = chart.series, .limit = 2})) {
    if (other.id != chart.id) return other.id;
  }
  return std::nullopt;
}

}  // namespace

void hand_over_feedback(Library& library, const std::string& id) try {
  const auto found = library.find(id);
  if (!found) return;
  const StoredChart& chart = **found;
  const auto heir = library.store().read([&](Database& db) { return heir_of(db, chart); });
  if (!heir) return;
  // Reading a chart may take long, and no other write could go on meanwhile.
  RevisionNotes notes(library);
  notes.find(chart.id);
  notes.find(*heir);
  library.store().write([&](Database& db) {
    if (const auto present_heir = heir_of(db, chart)) {
      move_feedback(db, chart.id, *present_heir, notes.finder());
    }
  });
} catch (const std::system_error& failure) {
  if (!os::is_out_of_space(failure.code())) throw;
}

}  // namespace chartd::server
