#include "server/playtest/summary.hpp"

#include <cmath>
#include <map>
#include <set>

#include "common/time/percentile.hpp"
#include "server/playtest/export.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kHardestListed = 20;
constexpr double kMostHeatBins = 120;
constexpr int kHistogramStartMs = -220;
constexpr int kHistogramBinMs = 20;
constexpr int kHistogramBins = 22;
/// A player counts for the offset advice with this many hits, and is early or late from this error.
constexpr std::size_t kFewestHitsForAdvice = 5;
constexpr double kSmallestBiasMs = 5;

struct Tally {
  int attempts = 0;
  int misses = 0;

  void add(const NoteResult& result) {
    ++attempts;
    if (result.breaks_combo()) ++misses;
  }
};

struct PlayerTally {
  std::set<std::string> runs;
  std::map<std::string, int> grades{{"perfect", 0}, {"good", 0}, {"bad", 0}, {"miss", 0}};
  std::array<int, kHistogramBins> histogram{};
  std::vector<double> errors_ms;       ///< of hits, in real time
  std::vector<double> song_errors_ms;  ///< the same, times the rate

  void add(const NoteResult& result, NoteType type) {
    runs.insert(result.run);
    ++grades[result.grade];
    // Drags and flicks are judged at their own time, whenever the finger came.
    if (!result.error_ms || result.grade == "miss" || type == NoteType::drag ||
        type == NoteType::flick)
      return;
    const double bin = std::floor((*result.error_ms - kHistogramStartMs) / kHistogramBinMs);
    ++histogram.at(static_cast<std::size_t>(std::clamp<double>(bin, 0, kHistogramBins - 1)));
    errors_ms.push_back(*result.error_ms);
    song_errors_ms.push_back(*result.error_ms * result.rate);
  }
};

using NoteTallies = std::map<const NoteIndex::Entry*, Tally>;
using PlayerTallies = std::map<std::string, PlayerTally>;

Json heat_map(const NoteTallies& tallies, const NoteIndex& notes) {
  double end = 0;
  for (const NoteIndex::Entry& note : notes.entries) end = std::max(end, note.position);
  const double bin_seconds = std::max(1.0, std::ceil(end / kMostHeatBins));
  std::vector<Tally> sums(static_cast<std::size_t>(end / bin_seconds) + 1);
  for (const auto& [note, tally] : tallies) {
    Tally& sum = sums.at(static_cast<std::size_t>(std::max(0.0, note->position) / bin_seconds));
    sum.attempts += tally.attempts;
    sum.misses += tally.misses;
  }
  Json bins = Json::array();
  for (const Tally& sum : sums) {
    bins.push_back({{"start", static_cast<double>(bins.size()) * bin_seconds},
                    {"attempts", sum.attempts},
                    {"misses", sum.misses}});
  }
  return {{"bin_seconds", bin_seconds}, {"bins", std::move(bins)}};
}

Json hardest(const NoteTallies& tallies) {
  std::vector<std::pair<const NoteIndex::Entry*, Tally>> missed;
  std::ranges::copy_if(tallies, std::back_inserter(missed),
                       [](auto& e) { return e.second.misses > 0; });
  // One attempt is added, so that three misses of four rank above one of one.
  std::ranges::stable_sort(missed, {}, [](const auto& e) {
    return std::pair(-e.second.misses / (e.second.attempts + 1.0), e.first->position);
  });
  missed.resize(std::min(missed.size(), kHardestListed));
  Json list = Json::array();
  for (const auto& [note, tally] : missed) {
    list.emplace_back(note_place_json(*note))
        .update({{"attempts", tally.attempts},
                 {"misses", tally.misses},
                 {"miss_rate", static_cast<double>(tally.misses) / tally.attempts}});
  }
  return list;
}

Json players_json(const PlayerTallies& players) {
  Json list = Json::array();
  for (const auto& [name, player] : players) {
    list.emplace_back(player.grades)
        .update({{"player", name},
                 {"runs", player.runs.size()},
                 {"median_error_ms",
                  player.errors_ms.empty() ? Json() : Json(percentile(player.errors_ms, 50))},
                 {"histogram",
                  {{"start_ms", kHistogramStartMs},
                   {"bin_ms", kHistogramBinMs},
                   {"counts", player.histogram}}}});
  }
  return list;
}

/// Late hits mean that the notes come before the music, and a larger offset makes them later.
Json suggested_offset(const PlayerTallies& players, double offset_seconds) {
  std::vector<double> biases;
  for (const auto& [name, player] : players) {
    if (player.song_errors_ms.size() >= kFewestHitsForAdvice)
      biases.push_back(percentile(player.song_errors_ms, 50));
  }
  if (biases.size() < 2) return {};
  const auto [earliest, latest] = std::ranges::minmax(biases);
  if (earliest < kSmallestBiasMs && latest > -kSmallestBiasMs) return {};
  std::ranges::sort(biases);
  const double change =
      std::round((biases[(biases.size() - 1) / 2] + biases[biases.size() / 2]) / 2);
  return {{"change_ms", change}, {"offset_ms", std::round(offset_seconds * 1000) + change}};
}

}  // namespace

Json playtest_summary(const PlaytestRecords& records, const NoteIndex& notes) {
  NoteTallies by_note;
  PlayerTallies by_player;
  std::set<std::string_view> runs;
  for (const NoteResult& result : records.results) {
    const NoteIndex::Entry* note = notes.find(result.line, result.note);
    if (note == nullptr) continue;
    by_note[note].add(result);
    by_player[result.player].add(result, static_cast<NoteType>(note->type));
    runs.insert(result.run);
  }
  return {{"runs", runs.size()},
          {"results", records.results.size()},
          {"heat_map", heat_map(by_note, notes)},
          {"hardest", hardest(by_note)},
          {"players", players_json(by_player)},
          {"suggested_offset", suggested_offset(by_player, notes.offset_seconds)},
          {"marks", marks_json(records, notes)}};
}

}  // namespace chartd::server
