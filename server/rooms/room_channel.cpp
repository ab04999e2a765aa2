#include "server/rooms/room_channel.hpp"

#include <algorithm>
#include <tuple>

#include "common/os/crypto.hpp"
#include "common/protocol/message_json.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

/// Each connection gets a list of the members, which would grow with the square of the room and
/// crowd out the probes. So the lists of all connections share this many entries.
constexpr std::size_t kEntriesInAllLists = 2500;
constexpr std::size_t kShortestList = 8;
constexpr std::size_t kLongestList = 200;
constexpr std::ptrdiff_t kRosterBytesPerTick = 32 * 1024;
constexpr Micros kFiguresInterval = 500ms;
/// A message counts as one more for each so many bytes.
constexpr double kBytesPerMessage = 512;
constexpr double kMessageBurstSeconds = 2;
constexpr RateLimit kCommandLimit{.per_second = 20, .burst = 200};

double cost_of(std::size_t bytes) { return 1 + static_cast<double>(bytes) / kBytesPerMessage; }

auto flags_of(const Roster& roster) {
  return std::tie(roster.locked, roster.ready_check, roster.reload, roster.pending_chart,
                  roster.sound);
}

}  // namespace

void RoomChannel::attach(Peer& peer, bool is_host, ServerTime now) {
  const auto rate = static_cast<double>(limits_.max_messages_per_second);
  const double largest = cost_of(static_cast<std::size_t>(limits_.max_message_bytes));
  const RateLimit message_limit{.per_second = rate,
                                .burst = std::max(kMessageBurstSeconds * rate, largest)};
  publish(now);
  seats_.emplace(&peer, Seat{.is_host = is_host,
                             .messages = TokenBucket(message_limit),
                             .commands = TokenBucket(kCommandLimit),
                             .roster_version = roster_version_});
  peer.send(outgoing(room_.timeline()));
  peer.send(roster_message());
}

void RoomChannel::detach(Peer& peer, bool has_left, ServerTime now) {
  const auto seat = seats_.extract(&peer);
  if (!seat || seat.mapped().identity.member.empty()) return;
  if (has_left) {
    room_.members.remove(seat.mapped().identity.member);
  } else {
    room_.members.disconnect(seat.mapped().identity.member, now);
  }
  ++roster_version_;
}

bool RoomChannel::charge(Peer& peer, std::size_t bytes, ServerTime now) {
  const auto seat = seats_.find(&peer);
  if (seat == seats_.end()) return false;
  if (seat->second.messages.take(now, cost_of(bytes))) return true;
  peer.send_failure(
      {.code = ErrorCode::too_many_messages,
       .message = {
           "This connection sent too much (the setting max_messages_per_second), and is closed.",
           "此连接发送的消息过多（设置项 max_messages_per_second），已被关闭。"}});
  peer.close(Peer::CloseCode::policy);
  detach(peer, false, now);
  return false;
}

void RoomChannel::receive(Peer& peer, std::string_view text, ServerTime now) {
  if (!charge(peer, text.size(), now)) return;
  const Outcome<> done = parse_client_message(text).and_then(
      [&](const ClientMessage& message) { return act(peer, seats_.at(&peer), message, now); });
  if (!done) peer.send_failure(done.error());
}

Outcome<> RoomChannel::act(Peer& peer, Seat& seat, const ClientMessage& message, ServerTime now) {
  const std::string& member = seat.identity.member;
  if (const auto* ping = std::get_if<Ping>(&message)) {
    peer.send(outgoing(Pong{.ping = *ping, .received = now}));
    return {};
  }
  if (const auto* status = std::get_if<Status>(&message)) {
    if (member.empty()) {
      return fail(ErrorCode::not_a_member,
                  {"Send hello before status.", "请先发送 hello，再发送 status。"});
    }
    has_new_figures_ = true;
    if (room_.members.update(member, *status, room_.chart_id())) {
      ++roster_version_;
      publish(now);
    }
    return {};
  }
  if (!seat.commands.take(now)) {
    return fail(ErrorCode::too_many_commands, {"This connection sent too many commands. Slow down.",
                                               "此连接发送的命令过多。请放慢速度。"});
  }
  if (const auto* hello = std::get_if<Hello>(&message)) return greet(peer, seat, *hello);
  const std::string unnamed = seat.is_host ? "host" : "guest";
  const Actor actor{.name = member.empty() ? unnamed : room_.members.name_of(member),
                    .is_host = seat.is_host};
  Outcome<> done = room_.control(std::get<RoomControl>(message), actor, now);
  publish(now);
  return done;
}

Outcome<> RoomChannel::greet(Peer& peer, Seat& seat, Hello hello) {
  // One connection is one member: a second hello only changes the name and role.
  if (!seat.identity.member.empty()) hello.rejoin_key = seat.identity.rejoin_key;
  const Outcome<Welcome> welcome =
      room_.members.join(hello, seat.is_host, os::random_hex(MemberList::kRejoinKeyBytes));
  if (!welcome) return tl::unexpected(welcome.error());
  // The member's old connection may look alive for many seconds after a drop-out.
  for (auto& [other, other_seat] : seats_) {
    if (other_seat.identity.member == welcome->member) other_seat.identity = {};
  }
  seat.identity = *welcome;
  ++roster_version_;
  peer.send(outgoing(*welcome));
  return {};
}

void RoomChannel::publish(ServerTime now) {
  room_.advance(now);
  publish_timeline();
  Roster flags = room_.roster(0);
  if (flags_of(flags) != flags_of(published_flags_)) ++roster_version_;
  published_flags_ = std::move(flags);
}

void RoomChannel::publish_timeline() {
  if (published_sequence_ == room_.timeline().sequence) return;
  published_sequence_ = room_.timeline().sequence;
  has_new_figures_ = true;  // with another chart, those who were ready are loading
  broadcast(room_.timeline());
}

void RoomChannel::tick(ServerTime now) {
  if (room_.members.expire(now)) ++roster_version_;
  publish(now);
  if (has_new_figures_ && now - figures_published_ >= kFiguresInterval) {
    has_new_figures_ = false;
    figures_published_ = now;
    ++roster_version_;
  }
  publish_roster();
}

const Outgoing& RoomChannel::roster_message() {
  if (std::exchange(encoded_version_, roster_version_) != roster_version_) {
    const std::size_t share = kEntriesInAllLists / seats_.size();
    encoded_roster_ = outgoing(room_.roster(std::clamp(share, kShortestList, kLongestList)));
  }
  return encoded_roster_;
}

// Goes round the seats from where the last tick's bytes ran out.
void RoomChannel::publish_roster() {
  std::ptrdiff_t budget = kRosterBytesPerTick;
  auto next = seats_.upper_bound(last_served_);
  for (std::size_t visited = 0; visited < seats_.size() && budget > 0; ++visited, ++next) {
    if (next == seats_.end()) next = seats_.begin();
    if (std::exchange(next->second.roster_version, roster_version_) == roster_version_) continue;
    last_served_ = next->first;
    last_served_->send(roster_message());
    budget -= std::ssize(*roster_message().text);
  }
}

Outcome<Tuning> RoomChannel::start_tuning(ServerTime now) {
  Outcome<Tuning> planned = plan_tuning(room_, tuning_, now);
  if (!planned) return planned;
  tuning_ = *planned;
  const Outgoing shared = outgoing_text(dump(tuning_json(*planned)));
  for (const auto& [peer, seat] : seats_) peer->send(shared);
  return planned;
}

Outcome<> RoomChannel::finish_tuning(const TuningResults& results) {
  if (!tuning_ || tuning_->id != results.id) {
    return fail(ErrorCode::cannot_tune,
                {"This tuning is over. Start another.", "这次校音已经结束。请重新开始。"});
  }
  const std::vector<TuningResult> due = results_due(room_, *tuning_, results);
  tuning_.reset();
  for (const auto& [peer, seat] : seats_) {
    const auto result = std::ranges::find(due, seat.identity.member, &TuningResult::member);
    if (result != due.end()) peer->send(outgoing_text(dump(result_json(results.id, *result))));
  }
  return {};
}

void RoomChannel::broadcast(const ServerMessage& message) {
  const Outgoing shared = outgoing(message);
  for (const auto& [peer, seat] : seats_) peer->send(shared);
}

void RoomChannel::close_all(const ServerMessage& last_message, ServerTime now) {
  broadcast(last_message);
  close_connections(now);
}

void RoomChannel::close_all(const Failure& reason, ServerTime now) {
  for (const auto& [peer, seat] : seats_) peer->send_failure(reason);
  close_connections(now);
}

void RoomChannel::close_connections(ServerTime now) {
  while (!seats_.empty()) {
    Peer& peer = *seats_.begin()->first;
    peer.close(Peer::CloseCode::going_away);
    detach(peer, false, now);
  }
}

}  // namespace chartd::server
