#include "server/playtest/summary.hpp"

#include "server/playtest/export.hpp"

namespace chartd::server {

void PlaytestSummary::add(const NoteResult& result) {
  ++result_count_;
  const NoteIndex::Entry* note = notes_.find(result.line, result.note);
  if (note == nullptr) return;
  runs_.insert(result.run);
  by_note_[notes_.index_of(*note)].add(result);

  if (by_player_.size() == kMostPlayers && !by_player_.contains(result.player)) return;
  Player& player = by_player_[result.player];
  player.tally.add(result, *note);
  if (is_timed_hit(result, *note)) player.song_errors_ms.add(*result.error_ms * result.rate);
}

Json PlaytestSummary::to_json(const std::vector<Mark>& marks) const {
  Json listed_marks = Json::array();
  for (const Mark& mark : marks) listed_marks.push_back(mark_json(mark, notes_));
  Json players = Json::array();
  std::vector<double> medians_ms;
  for (const auto& [name, player] : by_player_) {
    players.push_back(player.tally.to_json(name));
    if (player.song_errors_ms.count() >= kFewestHitsForAdvice)
      medians_ms.push_back(player.song_errors_ms.median());
  }
  return {{"clock", "music"},
          {"runs", runs_.size()},
          {"results", result_count_},
          {"heat_map", heat_map_json(by_note_, notes_)},
          {"hardest", hardest_json(by_note_, notes_)},
          {"players", std::move(players)},
          {"suggested_offset", suggested_offset_json(offset_change_ms(medians_ms), notes_)},
          {"marks", std::move(listed_marks)}};
}

}  // namespace chartd::server
