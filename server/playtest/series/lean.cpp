#include "server/playtest/series/lean.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace chartd::server {
namespace {

constexpr double kSmallestLeanMs = 25;
/// So many of the players there must lean the same way, by half as much.
constexpr double kShareWhoAgree = 0.75;
/// Of the lean times the root of its hits. Hits scatter by about 30 ms, and chance seldom gives
/// this.
constexpr double kLeastEvidenceMs = 120;

/// One stretch of the song.
struct StretchErrors {
  /// Zero unless the players agree.
  double lean_ms() const {
    const double lean = median_of(players_ms);
    const auto agreeing = std::ranges::count_if(players_ms, [lean](double own) {
      return own * lean > 0 && std::abs(own) >= kSmallestLeanMs / 2;
    });
    const bool is_agreed =
        static_cast<double>(agreeing) >= kShareWhoAgree * static_cast<double>(players_ms.size());
    return is_agreed && std::abs(lean) >= kSmallestLeanMs ? lean : 0;
  }

  std::vector<double> players_ms;  ///< each one's median here, less that of the whole song
  std::size_t hits = 0;
};

/// Stretches in a row that lean one way. Those with no hits do not break the row.
struct LeaningRow {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::vector<double> leans_ms;
  std::size_t hits = 0;
};

std::map<std::int64_t, StretchErrors> errors_by_stretch(const People& people) {
  std::map<std::int64_t, StretchErrors> stretches;
  for (const Person* person : people.players()) {
    for (const HitErrors* errors : {&person->calibrated_errors, &person->other_errors}) {
      // One stretch alone has nothing to be held against.
      if (errors->by_stretch.size() < 2) continue;
      for (const auto& [index, here] : errors->by_stretch) {
        StretchErrors& stretch = stretches[index];
        stretch.players_ms.push_back(here.median() - errors->whole_song.median());
        stretch.hits += here.count();
      }
    }
  }
  return stretches;
}

std::vector<LeaningRow> leaning_rows(const std::map<std::int64_t, StretchErrors>& stretches) {
  constexpr std::int64_t kLongestStep = 2;
  std::vector<LeaningRow> rows;
  double previous_ms = 0;
  for (const auto& [index, stretch] : stretches) {
    const double lean_ms = stretch.lean_ms();
    const bool goes_on = lean_ms * previous_ms > 0 && index - rows.back().last <= kLongestStep;
    previous_ms = lean_ms;
    if (lean_ms == 0) continue;
    if (!goes_on) rows.push_back({.first = index});
    rows.back().last = index;
    rows.back().leans_ms.push_back(lean_ms);
    rows.back().hits += stretch.hits;
  }
  return rows;
}

/// From the first note of the stretches to the last.
std::optional<Passage> passage_of(const LeaningRow& row, const SeriesTally& tally) {
  constexpr double kInsideSeconds = 0.001;  // a note at the very end belongs to the next stretch
  const auto notes = tally.notes_in(
      {.start = static_cast<double>(row.first) * HitErrors::kStretchSeconds,
       .end = static_cast<double>(row.last + 1) * HitErrors::kStretchSeconds - kInsideSeconds});
  if (notes.empty()) return std::nullopt;
  return Passage{.start = tally.notes().entries[notes.front()].position,
                 .end = tally.notes().entries[notes.back()].position};
}

}  // namespace

std::vector<Lean> leans_of(const SeriesTally& tally) {
  std::vector<Lean> leans;
  for (const LeaningRow& row : leaning_rows(errors_by_stretch(tally.people()))) {
    const double error_ms = std::round(median_of(row.leans_ms));
    if (std::abs(error_ms) * std::sqrt(static_cast<double>(row.hits)) < kLeastEvidenceMs) continue;
    if (const auto passage = passage_of(row, tally)) {
      leans.push_back({.passage = *passage, .error_ms = error_ms});
    }
  }
  return leans;
}

}  // namespace chartd::server
