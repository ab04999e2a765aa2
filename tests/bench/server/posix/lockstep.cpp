#include <fmt/core.h>

#include <csignal>

#include "common/os/path.hpp"
#include "common/time/local_clock.hpp"
#include "common/time/percentile.hpp"
#include "tests/bench/server/benches.hpp"
#include "tests/harness/playtest_group.hpp"

namespace chartd::bench {
namespace {

using namespace test;
using namespace std::chrono_literals;

double milliseconds(Micros duration) { return to_seconds(duration) * 1000; }

/// Server − local. On one machine it is a constant, and an idle link bounds it within microseconds.
double true_offset_us(const Daemon& daemon) {
  PlaytestGroup group(daemon, 1);
  std::this_thread::sleep_for(2s);
  const client::Moment moment = group.moments().front();
  return static_cast<double>(to_us(moment.server) - to_us(moment.local));
}

double round_trip_ms(const std::function<void()>& exchange) {
  std::this_thread::sleep_for(1500us);
  const LocalTime began = local_now();
  exchange();
  return milliseconds(local_now() - began);
}

}  // namespace

void ping_under_load() {
  constexpr int kPingRounds = 5;
  constexpr int kPingsInRound = 1500;
  const TempDir folder;
  const Daemon daemon({"--no-log-requests"});
  daemon.client().upload(padded_package(folder, 20));
  const std::string ping = R"({"type":"ping","id":1,"client_us":123456789})";
  const ListeningSocket listener;
  RawSocket bare(listener.port()), room(daemon.port());
  room.upgrade();
  const std::jthread echo([&ping, peer = listener.accept().value()]() mutable {
    for (std::string bytes; !(bytes = peer.read(ping.size())).empty();) peer.send(bytes);
  });
  const BackgroundLoad load(daemon);
  std::vector<double> ratios, own_p99;
  for (int round = 0; round < kPingRounds; ++round) {
    std::vector<double> own, other;
    for (int i = 0; i < kPingsInRound; ++i) {
      own.push_back(round_trip_ms([&] {
        room.send_message(ping);
        room.read_through("}");
      }));
      other.push_back(round_trip_ms([&] {
        bare.send(ping);
        bare.read_through("}");
      }));
    }
    own_p99.push_back(percentile(own, 99));
    ratios.push_back(own_p99.back() / percentile(other, 99));
  }
  bare.finish_sending();
  report(fmt::format("Ping under load, 99th percentile ({:.2f} ms) / a bare TCP echo",
                     percentile(own_p99, 50)),
         with_spread(ratios), "at most 2", percentile(ratios, 50) <= 2);
}

void pause_spread() {
  constexpr int kPauses = 300;
  const Daemon daemon;
  PlaytestGroup group(daemon, 3, &kGoodWifi);
  std::this_thread::sleep_for(2s);
  std::vector<double> spreads;
  int late = 0;
  for (int i = 0; i < kPauses; ++i) {
    daemon.client().control("main", {.action = Action::play});
    std::this_thread::sleep_for(30ms);
    const Segment pause = group.command({.action = Action::pause});
    // A client stops when its clock says so or, if the message comes later than that, on hearing.
    std::vector<LocalTime> stops;
    for (auto& player : group.players) {
      const client::Moment moment = player.session.frame().value();
      if (moment.frame.position != pause.position) throw std::runtime_error("the clients disagree");
      const LocalTime due = moment.local - (moment.server - pause.at);
      late += player.last_timeline.load() > due ? 1 : 0;
      stops.push_back(std::max(due, player.last_timeline.load()));
    }
    spreads.push_back(milliseconds(std::ranges::max(stops) - std::ranges::min(stops)));
  }
  report(fmt::format("Spread of a pause among 3 clients on good Wi-Fi, 99th percentile of {} "
                     "(median {:.2f} ms, {} messages late)",
                     kPauses, percentile(spreads, 50), late),
         fmt::format("{:.2f} ms", percentile(spreads, 99)), "at most 2 ms",
         percentile(spreads, 99) <= 2);
}

void full_room() {
  constexpr int kBots = 500;
  constexpr int kCommands = 100;
  const TempDir folder;
  const Daemon daemon({"--no-log-requests"});
  daemon.client().upload(padded_package(folder, 20));
  const double truth = true_offset_us(daemon);
  const BackgroundLoad load(daemon);
  Process bots({os::to_utf8(program_path("chartctl")), "--server", daemon.url(), "bots", "-n",
                std::to_string(kBots), "--format", "json"});
  if (!eventually([&] {
        std::this_thread::sleep_for(200ms);
        return daemon.get_json("/api/v1/rooms")["rooms"][0]["member_count"] == kBots;
      })) {
    throw std::runtime_error("the bots did not join: " + bots.errors());
  }
  for (int i = 0; i < kCommands; ++i) {
    constexpr std::array kActions{Action::play, Action::rate, Action::pause, Action::seek};
    daemon.client().control(
        "main", {.action = kActions[i % 4], .position = 5, .rate = i % 8 < 4 ? 0.25 : 1});
    std::this_thread::sleep_for(400ms);
  }
  bots.signal(SIGINT);
  const bool all_in_sync = bots.wait() == 0;
  const Json summary = Json::parse(bots.output());
  const double error_ms = std::max(truth - summary["offset_us"]["low"].get<double>(),
                                   summary["offset_us"]["high"].get<double>() - truth) /
                          1000;
  const double in_time =
      100 - 100 * summary["late_changes"].get<double>() / summary["changes"].get<double>();
  report("Clock error of 500 bots under load, 99th percentile", fmt::format("{:.3f} ms", error_ms),
         "at most 1 ms", all_in_sync && error_ms <= 1);
  report(fmt::format("Of their {} changes, arrived in time", summary["changes"].dump()),
         fmt::format("{:.3f}%", in_time), "at least 99.9%", in_time >= 99.9);
}

}  // namespace chartd::bench
