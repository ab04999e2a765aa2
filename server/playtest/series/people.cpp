#include "server/playtest/series/people.hpp"

#include <algorithm>
#include <cmath>

namespace chartd::server {

void HitErrors::add(double position, double error_ms) {
  constexpr double kFarthestStretch = 1e15;  // a chart may put a note anywhere
  const double stretch =
      std::clamp(std::floor(position / kStretchSeconds), -kFarthestStretch, kFarthestStretch);
  whole_song.add(error_ms);
  by_stretch[static_cast<std::int64_t>(stretch)].add(error_ms);
}

Person* People::meet(const NoteResult& result, std::int64_t chart_number) {
  std::map<std::string, std::size_t>& numbers = result.device ? by_device_ : by_name_;
  const std::string& key = result.device ? *result.device : result.player;
  auto found = numbers.find(key);
  if (found == numbers.end()) {
    if (people_.size() == kMostPlayers) return nullptr;
    found = numbers.emplace(key, people_.size()).first;
    people_.push_back({.person = {.number = people_.size(), .device = result.device}});
  }
  Known& known = people_[found->second];
  ++known.person.all_results;
  if (const Moment moment{result.recorded_at, chart_number, result.version};
      moment > known.last_seen) {
    known.last_seen = moment;
    known.person.name = result.player;
    known.person.calibrated = result.calibrated;
  }
  return &known.person;
}

std::vector<const Person*> People::all() const {
  std::vector<const Person*> all;
  all.reserve(people_.size());
  for (const Known& known : people_) all.push_back(&known.person);
  std::ranges::sort(all, {},
                    [](const Person* person) { return std::tie(person->name, person->device); });
  return all;
}

std::vector<const Person*> People::players() const {
  std::vector<const Person*> players = all();
  std::erase_if(players, [](const Person* person) { return person->tally.runs.empty(); });
  return players;
}

}  // namespace chartd::server
