#include "server/playtest/summary.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "server/playtest/export.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kHardestListed = 20;
constexpr double kMostHeatBins = 120;
constexpr int kHistogramStartMs = -220;
constexpr int kHistogramBinMs = 20;
/// A player counts for the offset advice with this many hits, and is early or late from this error.
constexpr std::size_t kFewestHitsForAdvice = 5;
constexpr double kSmallestBiasMs = 5;

using NoteTallies = std::map<const NoteIndex::Entry*, NoteTally>;
using PlayerTallies = std::map<std::string, PlayerTally>;

void tally_timing(PlayerTally& player, const NoteResult& result, NoteType type) {
  // Drags and flicks are judged at their own time, whenever the finger came.
  const bool is_timed = type != NoteType::drag && type != NoteType::flick;
  if (!is_timed || !result.error_ms || result.grade == "miss") return;
  const double bin = std::floor((*result.error_ms - kHistogramStartMs) / kHistogramBinMs);
  const auto last_bin = static_cast<double>(player.histogram.size() - 1);
  ++player.histogram.at(static_cast<std::size_t>(std::clamp(bin, 0.0, last_bin)));
  player.errors_ms.add(*result.error_ms);
  player.song_errors_ms.add(*result.error_ms * result.rate);
}

Json heat_map(const NoteTallies& tallies, const NoteIndex& notes) {
  double end = 0;
  for (const NoteIndex::Entry& note : notes.entries) end = std::max(end, note.position);
  const double bin_seconds = std::max(1.0, std::ceil(end / kMostHeatBins));
  std::vector<NoteTally> sums(static_cast<std::size_t>(end / bin_seconds) + 1);
  for (const auto& [note, tally] : tallies) {
    NoteTally& sum = sums.at(static_cast<std::size_t>(std::max(0.0, note->position) / bin_seconds));
    sum.attempts += tally.attempts;
    sum.misses += tally.misses;
  }
  Json bins = Json::array();
  for (const NoteTally& sum : sums) {
    bins.push_back({{"start", static_cast<double>(bins.size()) * bin_seconds},
                    {"attempts", sum.attempts},
                    {"misses", sum.misses}});
  }
  return {{"bin_seconds", bin_seconds}, {"bins", std::move(bins)}};
}

Json hardest(const NoteTallies& tallies) {
  std::vector<std::pair<const NoteIndex::Entry*, NoteTally>> missed;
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
                  player.errors_ms.count() == 0 ? Json() : Json(player.errors_ms.median())},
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
    if (player.song_errors_ms.count() >= kFewestHitsForAdvice)
      biases.push_back(player.song_errors_ms.median());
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

void PlaytestSummary::add(const NoteResult& result) {
  ++result_count_;
  const NoteIndex::Entry* note = notes_.find(result.line, result.note);
  if (note == nullptr) return;
  runs_.insert(result.run);
  NoteTally& tally = by_note_[note];
  ++tally.attempts;
  if (result.breaks_combo()) ++tally.misses;

  if (by_player_.size() == kMostPlayers && !by_player_.contains(result.player)) return;
  PlayerTally& player = by_player_[result.player];
  player.runs.insert(result.run);
  ++player.grades[result.grade];
  tally_timing(player, result, static_cast<NoteType>(note->type));
}

Json PlaytestSummary::to_json(const std::vector<Mark>& marks) const {
  Json listed_marks = Json::array();
  for (const Mark& mark : marks) listed_marks.push_back(mark_json(mark, notes_));
  return {{"clock", "music"},
          {"runs", runs_.size()},
          {"results", result_count_},
          {"heat_map", heat_map(by_note_, notes_)},
          {"hardest", hardest(by_note_)},
          {"players", players_json(by_player_)},
          {"suggested_offset", suggested_offset(by_player_, notes_.offset_seconds)},
          {"marks", std::move(listed_marks)}};
}

}  // namespace chartd::server
