#include "tests/harness/playtest_group.hpp"

namespace chartd::test {

PlaytestGroup::Player::Player(const Daemon& daemon, const NetworkProfile* profile,
                              std::uint64_t seed)
    : proxy(profile != nullptr ? std::make_unique<FaultyProxy>(daemon.port(), *profile, seed)
                               : nullptr),
      session({proxy ? proxy->url() : daemon.url()},
              {.name = "", .on_timeline = [this](const Timeline&, LocalTime arrived) {
                 last_timeline = arrived;
               }}) {}

PlaytestGroup::PlaytestGroup(const Daemon& daemon, int count, const NetworkProfile* profile,
                             std::uint64_t seed)
    : daemon_(daemon) {
  for (int i = 0; i < count; ++i) players.emplace_back(daemon, profile, seed + i);
  for (Player& player : players) {
    if (!player.session.wait_until_synced(std::chrono::minutes(1)))
      throw std::runtime_error("no sync");
  }
}

Segment PlaytestGroup::command(const RoomControl& control) {
  const Timeline timeline = daemon_.client().control("main", control);
  for (Player& player : players) {
    const bool is_in_force = eventually([&] {
      const Timeline known = player.session.state().timeline;
      const auto moment = player.session.frame();
      return known.epoch == timeline.epoch && known.sequence >= timeline.sequence && moment &&
             moment->server >= timeline.segments.back().at;
    });
    if (!is_in_force) throw std::runtime_error("a client never got the command");
  }
  return timeline.segments.back();
}

std::vector<client::Moment> PlaytestGroup::moments() {
  std::vector<client::Moment> all;
  all.reserve(players.size());
  for (Player& player : players) all.push_back(player.session.frame().value());
  return all;
}

}  // namespace chartd::test
