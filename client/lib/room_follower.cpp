#include "client/lib/room_follower.hpp"

#include <algorithm>
#include <utility>

namespace chartd::client {
namespace {

using namespace std::chrono_literals;

constexpr Micros kStatusInterval = 1s;
constexpr Micros kLongestSilence = 3s;
constexpr Micros kFirstRetry = 100ms;
constexpr Micros kLongestRetry = 3s;
/// A frame may read the clock between a reply's arrival and its use. Such a step back is held.
constexpr Micros kHeldStepBack = 100ms;

}  // namespace

RoomFollower::RoomFollower(const JoinOptions& options) {
  if (options.name) hello_ = Hello{*options.name, options.role, options.rejoin_key};
}

void RoomFollower::connected(LocalTime now) {
  state_.connected = true;
  state_.error.reset();
  must_greet_ = hello_.has_value();
  next_probe_ = last_heard_ = now;
  next_status_ = LocalTime::max();
  clock_.hurry();
}

Micros RoomFollower::disconnected(const Error& reason, double jitter) {
  // A refusal that came before the cut says more than the cut.
  if (!state_.connected || !state_.error) state_.error = reason;
  state_.connected = false;
  const Micros ceiling = std::min(kLongestRetry, kFirstRetry * (1 << std::min(failures_++, 10)));
  return std::chrono::duration_cast<Micros>(ceiling * (0.5 + jitter / 2));
}

void RoomFollower::receive(const ServerMessage& message, LocalTime now) {
  last_heard_ = now;
  if (const auto* pong = std::get_if<Pong>(&message)) {
    clock_.add({pong->ping.sent, pong->received, pong->sent, now});
    state_.synced = clock_.is_ready();
    state_.round_trip = clock_.round_trip();
    if (state_.synced) failures_ = 0;
  } else if (const auto* timeline = std::get_if<Timeline>(&message)) {
    take_timeline(*timeline, now);
  } else if (const auto* roster = std::get_if<Roster>(&message)) {
    state_.roster = *roster;
  } else if (const auto* welcome = std::get_if<Welcome>(&message); welcome != nullptr && hello_) {
    state_.identity = *welcome;
    hello_->rejoin_key = welcome->rejoin_key;
    next_status_ = now;
  } else if (const auto* error = std::get_if<ApiError>(&message)) {
    state_.error = Error(error->status, error->code, error->message);
  }
}

void RoomFollower::take_timeline(const Timeline& timeline, LocalTime now) {
  if (timeline.epoch != state_.timeline.epoch) {
    clock_ = SyncedClock();
    shown_.reset();
    state_.synced = false;
  }
  // One connection keeps its order, so a lower sequence means that the room was made anew.
  if (!state_.timeline.update(timeline, clock_.now(now).value_or(ServerTime::max()))) {
    state_.timeline = timeline;
  }
}

void RoomFollower::report(const Status& status) {
  if (status.state) status_.state = status.state;
  if (status.chart) status_.chart = status.chart;
  if (status.score) status_.score = status.score;
  if (status.combo) status_.combo = status.combo;
  const bool is_welcome = next_status_ != LocalTime::max();
  if (is_welcome && (status.state || status.chart)) next_status_ = LocalTime::min();
}

std::vector<ClientMessage> RoomFollower::take_due(LocalTime now) {
  std::vector<ClientMessage> due;
  if (!state_.connected) return due;
  if (now >= next_probe_) {
    due.emplace_back(Ping{++probes_, now});
    next_probe_ = now + clock_.next_probe_delay();
  }
  if (std::exchange(must_greet_, false)) due.emplace_back(*hello_);
  if (now >= next_status_) {
    if (clock_.now(now)) {
      status_.round_trip = state_.round_trip;
      status_.error_bound = clock_.error_bound(now);
    }
    due.emplace_back(status_);
    next_status_ = now + kStatusInterval;
  }
  return due;
}

bool RoomFollower::is_stalled(LocalTime now) const {
  return state_.connected && now - last_heard_ > kLongestSilence;
}

std::optional<Moment> RoomFollower::frame(LocalTime now) {
  const std::optional<ServerTime> estimate = clock_.now(now);
  if (!estimate) return std::nullopt;
  if (!shown_ || *estimate > *shown_ || *shown_ - *estimate > kHeldStepBack) shown_ = estimate;
  const Timeline& timeline = state_.timeline;
  return Moment{now, *shown_, clock_.error_bound(now) + (*shown_ - *estimate),
                timeline.segment_at(*shown_).chart, game_.advance(timeline, now, *shown_)};
}

}  // namespace chartd::client
