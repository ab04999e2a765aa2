#include "server/playtest/tallies.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "server/playtest/export.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kHardestListed = 20;
constexpr double kMostHeatBins = 120;
constexpr int kHistogramStartMs = -220;
constexpr int kHistogramBinMs = 20;
/// A player is early or late from this error.
constexpr double kSmallestBiasMs = 5;

}  // namespace

bool is_timed_hit(const NoteResult& result, const NoteIndex::Entry& note) {
  // Drags and flicks are judged at their own time, whenever the finger came.
  const auto type = static_cast<NoteType>(note.type);
  return type != NoteType::drag && type != NoteType::flick && result.error_ms &&
         result.grade != "miss";
}

void PlayerTally::add(const NoteResult& result, const NoteIndex::Entry& note) {
  runs.insert(result.run);
  ++grades[result.grade];
  if (!is_timed_hit(result, note)) return;
  const double bin = std::floor((*result.error_ms - kHistogramStartMs) / kHistogramBinMs);
  const auto last_bin = static_cast<double>(histogram.size() - 1);
  ++histogram.at(static_cast<std::size_t>(std::clamp(bin, 0.0, last_bin)));
  errors_ms.add(*result.error_ms);
}

Json PlayerTally::to_json(const std::string& name) const {
  Json json = grades;
  json.update(
      {{"player", name},
       {"runs", runs.size()},
       {"median_error_ms", errors_ms.count() == 0 ? Json() : Json(errors_ms.median())},
       {"histogram",
        {{"start_ms", kHistogramStartMs}, {"bin_ms", kHistogramBinMs}, {"counts", histogram}}}});
  return json;
}

Json heat_map_json(std::span<const NoteTally> tallies, const NoteIndex& notes) {
  double end = 0;
  for (const NoteIndex::Entry& note : notes.entries) end = std::max(end, note.position);
  const double bin_seconds = std::max(1.0, std::ceil(end / kMostHeatBins));
  std::vector<NoteTally> sums(static_cast<std::size_t>(end / bin_seconds) + 1);
  for (std::size_t note = 0; note < tallies.size(); ++note) {
    const double position = std::max(0.0, notes.entries[note].position);
    sums.at(static_cast<std::size_t>(position / bin_seconds)) += tallies[note];
  }
  Json bins = Json::array();
  for (const NoteTally& sum : sums) {
    bins.push_back({{"start", static_cast<double>(bins.size()) * bin_seconds},
                    {"attempts", sum.attempts},
                    {"misses", sum.misses}});
  }
  return {{"bin_seconds", bin_seconds}, {"bins", std::move(bins)}};
}

std::vector<std::size_t> hardest_notes(std::vector<std::size_t> candidates, std::size_t count,
                                       std::span<const NoteTally> tallies, const NoteIndex& notes) {
  std::erase_if(candidates, [&](std::size_t note) { return tallies[note].misses == 0; });
  count = std::min(count, candidates.size());
  std::ranges::partial_sort(candidates, candidates.begin() + static_cast<std::ptrdiff_t>(count), {},
                            [&](std::size_t note) {
                              return std::tuple(-tallies[note].hardness(),
                                                notes.entries[note].position, note);
                            });
  candidates.resize(count);
  return candidates;
}

Json missed_notes_json(const std::vector<std::size_t>& listed, std::span<const NoteTally> tallies,
                       const NoteIndex& notes) {
  Json list = Json::array();
  for (const std::size_t note : listed) {
    const NoteTally& tally = tallies[note];
    list.emplace_back(note_place_json(notes.entries[note]))
        .update({{"attempts", tally.attempts},
                 {"misses", tally.misses},
                 {"miss_rate", static_cast<double>(tally.misses) / tally.attempts}});
  }
  return list;
}

Json hardest_json(std::span<const NoteTally> tallies, const NoteIndex& notes) {
  std::vector<std::size_t> all(tallies.size());
  std::iota(all.begin(), all.end(), 0);
  return missed_notes_json(hardest_notes(std::move(all), kHardestListed, tallies, notes), tallies,
                           notes);
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::optional<double> offset_change_ms(const std::vector<double>& medians_ms) {
  if (medians_ms.size() < 2) return std::nullopt;
  const auto [earliest, latest] = std::ranges::minmax(medians_ms);
  if (earliest < kSmallestBiasMs && latest > -kSmallestBiasMs) return std::nullopt;
  return std::round(median_of(medians_ms));
}

Json suggested_offset_json(std::optional<double> change_ms, const NoteIndex& notes) {
  if (!change_ms) return {};
  return {{"change_ms", *change_ms},
          {"offset_ms", std::round(notes.offset_seconds * 1000) + *change_ms}};
}

}  // namespace chartd::server
