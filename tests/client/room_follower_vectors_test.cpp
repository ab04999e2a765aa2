// The same cases hold the TypeScript twin: client/web/tests/room_follower.test.ts.

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include "client/lib/room_follower.hpp"
#include "tests/support/paths.hpp"

namespace chartd::client {
namespace {

using nlohmann::json;

Micros milliseconds_at(const json& object, const char* key) {
  return std::chrono::milliseconds(object.value(key, 0));
}

/// A null field and a missing one mean the same in a message.
json without_nulls(const json& object) {
  json kept = json::object();
  for (const auto& [key, value] : object.items()) {
    if (!value.is_null()) kept[key] = value;
  }
  return kept;
}

/// Runs the steps of one case. The file's "about" says what each key means.
class FollowerSimulation {
 public:
  explicit FollowerSimulation(const JoinOptions& options) : follower_(options) {}

  void run(const json& step) {
    now_ += milliseconds_at(step, "wait_ms");
    if (step.contains("connect")) follower_.connected(now_);
    if (step.contains("disconnect")) {
      const json& cut = step.at("disconnect");
      EXPECT_EQ(follower_.disconnected(Error(0, "unreachable", "cut"), cut.at("jitter")),
                milliseconds_at(cut, "retry_ms"));
    }
    if (step.contains("receive")) {
      follower_.receive(decode_server_message(step.at("receive").dump()).value(), now_);
    }
    if (step.contains("report")) {
      json status = step.at("report");
      status["type"] = "status";
      follower_.report(std::get<Status>(decode_client_message(status.dump()).value()));
    }
    if (step.contains("pings")) {
      for (int left = step.at("pings").at("count"); left > 0; --left) ping(step.at("pings"));
    }
    if (step.contains("sends")) {
      send_due();
      EXPECT_EQ(std::exchange(sent_, json::array()), step.at("sends"));
    }
    if (step.contains("state")) {
      const json actual = state();
      for (const auto& [key, value] : step.at("state").items()) {
        EXPECT_EQ(actual.at(key), value) << key;
      }
    }
  }

 private:
  /// Returns the ping among the messages that are due, if there is one.
  std::optional<Ping> send_due() {
    std::optional<Ping> ping;
    for (const ClientMessage& message : follower_.take_due(now_)) {
      if (std::holds_alternative<Ping>(message)) {
        ping = std::get<Ping>(message);
      } else {
        sent_.push_back(without_nulls(json::parse(encode(message))));
      }
    }
    return ping;
  }

  void ping(const json& network) {
    now_ = std::max(now_, follower_.next_due());
    const std::optional<Ping> sent = send_due();
    if (!sent) FAIL() << "no ping was due";
    if (!network.contains("server_ahead_ms")) return;
    const Micros round_trip = milliseconds_at(network, "round_trip_ms");
    const ServerTime server =
        server_time(to_us(now_)) + milliseconds_at(network, "server_ahead_ms") + round_trip / 2;
    now_ += round_trip;
    follower_.receive(Pong{.ping = *sent, .received = server, .sent = server}, now_);
  }

  json state() {
    const RoomState& state = follower_.state();
    const std::optional<Moment> moment = follower_.frame(now_);
    return {{"now_ms", to_us(now_) / 1000},
            {"connected", state.connected},
            {"synced", state.synced},
            {"stalled", follower_.is_stalled(now_)},
            {"member", state.identity.member.empty() ? json() : json(state.identity.member)},
            {"refusal", state.error ? json(state.error->code()) : json()},
            {"sequence", state.timeline.sequence},
            {"position_ms", moment ? json(std::llround(moment->frame.position * 1000)) : json()}};
  }

  RoomFollower follower_;
  LocalTime now_{};
  json sent_ = json::array();  ///< all but pings, since the last step that looked
};

TEST(RoomFollowerVectors, EachCaseHolds) {
  const json cases =
      json::parse(test::read_bytes(test::vector_path("room_follower.json"))).at("cases");
  ASSERT_FALSE(cases.empty());
  for (const json& vector : cases) {
    SCOPED_TRACE(vector.at("name").dump());
    JoinOptions options;
    if (!vector.at("player").is_null()) options.name = vector.at("player").get<std::string>();
    FollowerSimulation simulation(options);
    for (const json& step : vector.at("steps")) {
      SCOPED_TRACE(step.dump());
      simulation.run(step);
    }
  }
}

}  // namespace
}  // namespace chartd::client
