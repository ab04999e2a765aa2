#include "server/rooms/member_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "common/base/sha256.hpp"
#include "common/base/short_text.hpp"
#include "common/base/text.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

constexpr Micros kListedAsAwayFor = 10min;
constexpr Micros kShortestLead = 150ms;
constexpr Micros kLongestLead = 500ms;
/// A phone in power save wakes for messages about this often.
constexpr Micros kWifiBeaconInterval = 100ms;
constexpr std::size_t kLongestName = 40;
constexpr std::string_view kGuestSuffix = " (guest)";
constexpr std::size_t kMemberIdDigits = 16;

bool is_rejoin_key(const std::string& key) {
  return key.size() == 2 * MemberList::kRejoinKeyBytes &&
         key.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// Whether the name has the word for the host, in either language. "Ghost" does not.
bool claims_to_be_host(const std::string& name) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  const std::string text = lower_case(name);
  for (std::size_t start = text.find_first_of(kLetters); start != std::string::npos;) {
    const std::size_t end = text.find_first_not_of(kLetters, start);
    if (text.substr(start, end - start) == "host") return true;
    start = text.find_first_of(kLetters, end);
  }
  return name.find("主机") != std::string::npos;
}

/// A client that shows only names must not take a guest for the host either.
std::string listed_name(const std::string& wanted, bool is_host) {
  std::string name = short_text(wanted, kLongestName);
  if (is_host || !claims_to_be_host(name)) return name;
  return short_text(name, kLongestName - kGuestSuffix.size()).append(kGuestSuffix);
}

MemberState state_of(const Member& member, const MemberList::ChartId& chart) {
  if (!member.connected || member.status.state == MemberState::away) return MemberState::away;
  if (chart && member.status.chart != chart) return MemberState::loading;
  return member.status.state.value_or(MemberState::loading);
}

}  // namespace

std::vector<MemberList::Entry>::iterator MemberList::find(const std::string& id) {
  return std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.member.id == id; });
}

bool MemberList::make_space() {
  if (entries_.size() < capacity_) return true;
  const auto longest_away = std::ranges::min_element(entries_, {}, [](const Entry& entry) {
    return entry.member.connected ? ServerTime::max() : entry.left_at;
  });
  if (longest_away->member.connected) return false;
  entries_.erase(longest_away);
  return true;
}

Outcome<Welcome> MemberList::join(const Hello& hello, bool is_host, const std::string& fresh_key) {
  const std::string& key = is_rejoin_key(hello.rejoin_key) ? hello.rejoin_key : fresh_key;
  const std::string id = sha256_hex(key).substr(0, kMemberIdDigits);
  auto entry = find(id);
  if (entry == entries_.end()) {
    if (!make_space()) {
      return fail(
          ErrorCode::room_full,
          say("The room has {} members (the setting max_room_members). Join "
              "another room.",
              "房间已有 {} 名成员（设置项 max_room_members）。请加入其他房间。", capacity_));
    }
    const Member member{.id = id, .name = fmt::format("Player {}", ++joins_)};
    entry = entries_.insert(entries_.end(), Entry{.member = member});
  }
  const std::string name = listed_name(hello.name, is_host);
  if (!name.empty()) entry->member.name = name;
  entry->member.role = hello.role;
  entry->member.connected = true;
  entry->member.is_host = is_host;
  return Welcome{.member = id, .rejoin_key = key};
}

bool MemberList::update(const std::string& id, const Status& status, const ChartId& chart) {
  Status& known = find(id)->member.status;
  const Status before = known;
  const auto take = [&](auto Status::* field) {
    if (status.*field) known.*field = status.*field;
  };
  take(&Status::state);
  take(&Status::chart);
  take(&Status::round_trip);
  take(&Status::error_bound);
  take(&Status::score);
  take(&Status::combo);
  take(&Status::tuning);
  if (status.state && !known.chart) known.chart = chart;
  return known.state != before.state || known.chart != before.chart ||
         known.tuning != before.tuning;
}

void MemberList::disconnect(const std::string& id, ServerTime now) {
  Entry& entry = *find(id);
  entry.member.connected = false;
  entry.left_at = now;
}

void MemberList::remove(const std::string& id) { entries_.erase(find(id)); }

bool MemberList::expire(ServerTime now) {
  return std::erase_if(entries_, [now](const Entry& entry) {
           return !entry.member.connected && now - entry.left_at >= kListedAsAwayFor;
         }) > 0;
}

std::string MemberList::name_of(const std::string& id) const {
  for (const Entry& entry : entries_) {
    if (entry.member.id == id) return entry.member.name;
  }
  return {};
}

std::vector<Member> MemberList::list(const ChartId& chart, std::size_t most) const {
  std::vector<Member> members;
  for (std::size_t i = 0; i < std::min(most, entries_.size()); ++i) {
    members.emplace_back(entries_[i].member).status.state = state_of(entries_[i].member, chart);
  }
  return members;
}

bool MemberList::are_players_ready(const ChartId& chart) const {
  bool has_player = false;
  for (const Entry& entry : entries_) {
    if (entry.member.role != Role::player) continue;
    const MemberState state = state_of(entry.member, chart);
    if (state == MemberState::loading) return false;
    has_player = has_player || state != MemberState::away;
  }
  return has_player;
}

bool MemberList::is_anyone_playing() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) {
    return entry.member.role == Role::player && state_of(entry.member, {}) == MemberState::playing;
  });
}

Micros MemberList::lead() const {
  Micros slowest{};
  for (const Entry& entry : entries_) {
    if (state_of(entry.member, {}) == MemberState::away) continue;
    slowest = std::max(slowest, entry.member.status.round_trip.value_or(Micros()));
  }
  // Twice the round trip allows for a resend.
  return std::clamp<Micros>(kWifiBeaconInterval + 2 * slowest, kShortestLead, kLongestLead);
}

}  // namespace chartd::server
