#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "server/playtest/tallies.hpp"

namespace chartd::server {

/// The errors of timed hits, in song time and against the shown revision's notes.
struct HitErrors {
  static constexpr double kStretchSeconds = 2;

  void add(double position, double error_ms);

  RunningMedian whole_song;
  std::map<std::int64_t, RunningMedian> by_stretch;  ///< by position / kStretchSeconds
};

/// One device, or all who have played under one name and sent no device.
struct Person {
  /// Calibrating moves all of a player's hits, so those before and after are kept apart.
  HitErrors& errors_of(const NoteResult& result) {
    return result.calibrated.value_or(false) ? calibrated_errors : other_errors;
  }

  std::size_t number = 0;  ///< the order of arrival
  std::optional<std::string> device;
  std::string name;                ///< the one that was used last
  std::optional<bool> calibrated;  ///< as the latest result says
  std::int64_t all_results = 0;    ///< also those that do not count

  // Of the results that count.
  PlayerTally tally;
  HitErrors calibrated_errors;
  HitErrors other_errors;
};

/// Who has played. The order of the results does not matter.
class People {
 public:
  /// The result's player, or null if kMostPlayers others are known. `chart_number` is that of the
  /// revision that was played.
  Person* meet(const NoteResult& result, std::int64_t chart_number);

  std::size_t count() const { return people_.size(); }
  /// By name.
  std::vector<const Person*> all() const;
  /// Those who have a result that counts, by name.
  std::vector<const Person*> players() const;

 private:
  /// The second, the revision and the version of a result.
  using Moment = std::tuple<std::int64_t, std::int64_t, std::int64_t>;
  struct Known {
    Person person;
    Moment last_seen{-1, 0, 0};
  };

  std::deque<Known> people_;
  std::map<std::string, std::size_t> by_device_;
  std::map<std::string, std::size_t> by_name_;
};

}  // namespace chartd::server
