#include "server/playtest/position_map.hpp"

#include <algorithm>

namespace chartd::server {
namespace {

/// How many of the notes on each side of a place are asked where it went.
constexpr std::ptrdiff_t kWitnessesPerSide = 16;
constexpr double kSameInstantSeconds = 0.001;

std::vector<double> distinct_positions(const NoteIndex& notes) {
  std::vector<double> positions;
  positions.reserve(notes.entries.size());
  for (const NoteIndex::Entry& note : notes.entries) positions.push_back(note.position);
  std::ranges::sort(positions);
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

bool has_position(const std::vector<double>& sorted, double position) {
  const auto next = std::ranges::lower_bound(sorted, position - kSameInstantSeconds);
  return next != sorted.end() && *next <= position + kSameInstantSeconds;
}

}  // namespace

PositionMap::PositionMap(const NoteIndex& from, const NoteIndex& to)
    : from_(from),
      to_(to),
      from_positions_(distinct_positions(from)),
      to_positions_(distinct_positions(to)) {}

std::array<double, 3> PositionMap::candidates(double position) const {
  return {to_.tempo.seconds_at(from_.beat_at(position)) + to_.offset_seconds,
          position - from_.offset_seconds + to_.offset_seconds, position};
}

double PositionMap::operator()(double position) const {
  const std::ptrdiff_t next =
      std::ranges::lower_bound(from_positions_, position) - from_positions_.begin();
  const std::ptrdiff_t first = std::max<std::ptrdiff_t>(next - kWitnessesPerSide, 0);
  const std::ptrdiff_t end = std::min(next + kWitnessesPerSide, std::ssize(from_positions_));
  std::array<int, 3> votes{};
  for (std::ptrdiff_t i = first; i < end; ++i) {
    const std::array<double, 3> places = candidates(from_positions_[i]);
    for (std::size_t way = 0; way < votes.size(); ++way) {
      if (has_position(to_positions_, places[way])) ++votes[way];
    }
  }
  // A few notes may meet others by chance, so leaving the beat takes most of them.
  const auto best = std::ranges::max_element(votes);
  const std::ptrdiff_t way = 2 * *best > end - first ? best - votes.begin() : 0;
  return std::max(0.0, candidates(position).at(way));
}

}  // namespace chartd::server
