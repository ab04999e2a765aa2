#include "client/lib/room_follower.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <variant>

namespace chartd::client {
namespace {

using namespace std::chrono_literals;

constexpr Micros kStatusInterval = 1s;
constexpr Micros kSilenceTimeout = 3s;
/// Silence alone proves nothing, since a program that was busy or asleep has not asked.
constexpr int kUnansweredPingsToStall = 6;
constexpr Micros kFirstRetry = 100ms;
constexpr Micros kLongestRetry = 3s;
/// Another thread may draw a frame between a pong's arrival and its use, so the estimate can step
/// back a little. Up to this much, frames keep the time that was shown last.
constexpr Micros kLargestHiddenStepBack = 100ms;

}  // namespace

RoomFollower::RoomFollower(const JoinOptions& options) : retry_ceiling_(kFirstRetry) {
  if (options.name) {
    hello_ = Hello{.name = *options.name, .role = options.role, .rejoin_key = options.rejoin_key};
  }
}

void RoomFollower::connected(LocalTime now) {
  state_.connected = true;
  state_.synced = false;
  state_.error.reset();
  is_hello_due_ = hello_.has_value();
  next_status_.reset();
  next_ping_ = now;
  last_heard_ = now;
  unanswered_pings_ = 0;
  clock_.hurry();
}

Micros RoomFollower::disconnected(const Error& reason, double jitter) {
  // If the server sent a refusal before it closed the connection, that is the better explanation.
  if (!state_.connected || !state_.error) state_.error = reason;
  state_.connected = false;
  const Micros ceiling = retry_ceiling_;
  retry_ceiling_ = std::min(2 * ceiling, kLongestRetry);
  return std::chrono::duration_cast<Micros>(ceiling * (0.5 + jitter / 2));
}

void RoomFollower::receive(const ServerMessage& message, LocalTime now) {
  last_heard_ = now;
  unanswered_pings_ = 0;
  if (const auto* pong = std::get_if<Pong>(&message)) {
    take_pong(*pong, now);
  } else if (const auto* timeline = std::get_if<Timeline>(&message)) {
    take_timeline(*timeline, now);
  } else if (const auto* roster = std::get_if<Roster>(&message)) {
    state_.roster = *roster;
  } else if (const auto* welcome = std::get_if<Welcome>(&message); welcome != nullptr && hello_) {
    state_.identity = *welcome;
    hello_->rejoin_key = welcome->rejoin_key;
    next_status_ = now;
  } else if (const auto* refusal = std::get_if<ApiError>(&message)) {
    take_refusal(*refusal);
  }
}

void RoomFollower::take_pong(const Pong& pong, LocalTime now) {
  clock_.add(
      {.sent = pong.ping.sent, .received = pong.received, .answered = pong.sent, .returned = now});
  state_.synced = clock_.is_ready();
  state_.round_trip = clock_.round_trip();
  if (state_.synced) retry_ceiling_ = kFirstRetry;
}

void RoomFollower::take_timeline(const Timeline& timeline, LocalTime now) {
  if (timeline.epoch != state_.timeline.epoch) {
    clock_ = SyncedClock();
    shown_.reset();
    state_.synced = false;
  }
  // A connection keeps its order, so a lower sequence means that the room was made again.
  if (timeline.sequence < state_.timeline.sequence) {
    state_.timeline = timeline;
  } else {
    state_.timeline.update(timeline, clock_.now(now).value_or(ServerTime::max()));
  }
}

void RoomFollower::take_refusal(const ApiError& refusal) {
  if (refusal.code != "not-a-member") {
    state_.error = Error(refusal.status, refusal.code, refusal.message);
  } else if (hello_ && next_status_) {
    // Another connection has joined with this key. Taking the member back would start a fight, so
    // this one joins as a new member.
    state_.identity = {};
    hello_->rejoin_key.clear();
    next_status_.reset();
    is_hello_due_ = true;
  }
}

void RoomFollower::report(const Status& status) {
  const Status before = status_;
  if (status.state) status_.state = status.state;
  if (status.chart) status_.chart = status.chart;
  if (status.score) status_.score = status.score;
  if (status.combo) status_.combo = status.combo;
  if (status.tuning) status_.tuning = status.tuning;
  const bool is_news = status_.state != before.state || status_.chart != before.chart ||
                       status_.tuning != before.tuning;
  if (is_news && next_status_) next_status_ = LocalTime::min();
}

std::vector<ClientMessage> RoomFollower::take_due(LocalTime now) {
  std::vector<ClientMessage> due;
  if (!state_.connected) return due;
  if (now >= next_ping_) {
    due.emplace_back(Ping{.id = ++last_ping_id_, .sent = now});
    ++unanswered_pings_;
    next_ping_ = now + clock_.next_probe_delay();
  }
  if (hello_ && is_hello_due_) {
    due.emplace_back(*hello_);
    is_hello_due_ = false;
  }
  if (next_status_ && now >= *next_status_) {
    Status status = status_;
    if (clock_.now(now)) {
      status.round_trip = clock_.round_trip();
      status.error_bound = clock_.error_bound(now);
    }
    due.emplace_back(std::move(status));
    next_status_ = now + kStatusInterval;
  }
  return due;
}

bool RoomFollower::is_stalled(LocalTime now) const {
  return state_.connected && unanswered_pings_ >= kUnansweredPingsToStall &&
         now - last_heard_ > kSilenceTimeout;
}

std::optional<Moment> RoomFollower::frame(LocalTime now) {
  const std::optional<ServerTime> estimate = clock_.now(now);
  if (!estimate) return std::nullopt;
  const bool is_small_step_back =
      shown_ && *estimate <= *shown_ && *shown_ - *estimate <= kLargestHiddenStepBack;
  const ServerTime shown = is_small_step_back ? *shown_ : *estimate;
  shown_ = shown;
  const Timeline& timeline = state_.timeline;
  return Moment{.local = now,
                .server = shown,
                .error_bound = clock_.error_bound(now) + (shown - *estimate),
                .chart = timeline.segment_at(shown).chart,
                .frame = game_.advance(timeline, now, shown)};
}

}  // namespace chartd::client
