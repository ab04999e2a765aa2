#include "server/rooms/room.hpp"

#include <algorithm>

#include "server/rooms/playback.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

constexpr double kUsualCountInSeconds = 3;
/// Keeps a timeline message small. The host has room beyond it, so that no guest can shut it out.
constexpr std::size_t kMaxScheduled = 200;
constexpr std::size_t kMaxScheduledByHost = 250;
/// A reload is dated at a loop's wrap only this shortly before it, as later commands queue behind.
constexpr Micros kWrapLookahead = 120ms;

void put_on_chart(Segment& segment, const std::optional<RoomChart>& chart) {
  segment.chart = chart ? std::optional(chart->id) : std::nullopt;
  fit_to_music(segment, chart ? chart->music_seconds : std::nullopt);
}

}  // namespace

Room::Room(const RoomRecord& record, std::optional<RoomChart> chart, const std::string& epoch,
           const RoomLimits& limits)
    : options(record.options),
      members(limits.max_room_members),
      name_(record.name),
      limits_(limits),
      chart_(std::move(chart)) {
  Segment first{.position = record.position, .rate = record.rate, .loop = record.loop};
  first.action = "open";
  put_on_chart(first, chart_);
  timeline_ = {.epoch = epoch, .sequence = 0, .segments = {first}};
}

Outcome<> Room::check_permission(const RoomControl& control, const Actor& actor) const {
  if (timeline_.segments.size() > (actor.is_host ? kMaxScheduledByHost : kMaxScheduled)) {
    return fail(ErrorCode::too_many_commands, {"Too many commands are scheduled. Wait a moment.",
                                               "等待执行的命令过多。请稍等。"});
  }
  if (actor.is_host) return {};
  if (options.locked) {
    return fail(ErrorCode::room_locked,
                {"The host has locked this room. Ask the host to unlock it.",
                 "主机已锁定此房间。请让主机解锁。"});
  }
  if (control.action == Action::start || control.action == Action::reload) {
    return fail(ErrorCode::host_only, {"Only the host may do this.", "只有主机能执行此操作。"});
  }
  return {};
}

Outcome<> Room::control(const RoomControl& control, const Actor& actor, ServerTime now) {
  timeline_.prune(now);
  if (auto allowed = check_permission(control, actor); !allowed) return allowed;
  if (auto valid = check_control(control, timeline_.segments.back(), limits_); !valid) return valid;

  const RoomControl start{.action = Action::start,
                          .run_up = control.run_up.value_or(kUsualCountInSeconds)};
  if (control.action == Action::ready_check) {
    ready_check_ = ReadyCheck{.start = start, .by = actor};
  } else if (control.action == Action::reload) {
    if (pending_chart_) load_chart(pending_chart_, now);
  } else {
    const bool is_start = control.action == Action::start;
    if (is_start || control.action == Action::play || control.action == Action::pause) {
      ready_check_.reset();
    }
    schedule(
        apply_control(timeline_.segments.back(), next_instant(now), is_start ? start : control),
        actor, now);
  }
  advance(now);
  return {};
}

ServerTime Room::next_instant(ServerTime now) const {
  return std::max(now + members.lead(), timeline_.segments.back().at + Micros(1));
}

void Room::schedule(Segment segment, const Actor& by, ServerTime now) {
  segment.by = by.name;
  segment.by_host = by.is_host;
  timeline_.segments.push_back(std::move(segment));
  timeline_.prune(now);
  ++timeline_.sequence;
}

bool Room::is_revision(const std::optional<RoomChart>& chart) const {
  return chart && chart_ && chart->series == chart_->series;
}

void Room::offer_chart(std::optional<RoomChart> chart, ServerTime now) {
  if (!is_revision(chart) || chart->id == chart_->id) return load_chart(std::move(chart), now);
  pending_chart_ = std::move(chart);
  advance(now);
}

void Room::load_chart(std::optional<RoomChart> chart, ServerTime now) {
  switch_chart(std::move(chart), next_instant(now), now);
}

void Room::switch_chart(std::optional<RoomChart> chart, ServerTime at, ServerTime now) {
  pending_chart_.reset();
  if (chart ? chart->id == chart_id() : !chart_id()) return;
  const Segment& last = timeline_.segments.back();
  Segment next{.at = at, .rate = last.rate, .action = "chart", .pass = last.pass_at(at) + 1};
  if (chart && is_revision(chart)) next = apply_revision(last, at, chart->music_seconds);
  chart_ = std::move(chart);
  put_on_chart(next, chart_);
  schedule(std::move(next), Actor(), now);
}

void Room::forget_chart(const std::string& id, ServerTime now) {
  if (options.chart == id) options.chart.reset();
  if (pending_chart_ && pending_chart_->id == id) pending_chart_.reset();
  if (chart_id() == id) load_chart(pending_chart_, now);
}

std::optional<ServerTime> Room::reload_instant(ServerTime now) const {
  if (options.reload == ReloadPolicy::manual) return std::nullopt;
  const Segment& last = timeline_.segments.back();
  const ServerTime soonest = next_instant(now);
  if (options.reload == ReloadPolicy::now || last.paused || last.has_ended(soonest) ||
      !members.is_anyone_playing()) {
    return soonest;
  }
  const auto wrap = next_wrap(last, soonest);
  return wrap && *wrap - soonest <= kWrapLookahead ? wrap : std::nullopt;
}

void Room::advance(ServerTime now) {
  timeline_.prune(now);
  if (pending_chart_) {
    if (const auto at = reload_instant(now)) switch_chart(pending_chart_, *at, now);
  }
  if (ready_check_ && members.are_players_ready(chart_id())) {
    const ReadyCheck check = *std::exchange(ready_check_, std::nullopt);
    schedule(apply_control(timeline_.segments.back(), next_instant(now), check.start), check.by,
             now);
  }
}

Roster Room::roster(std::size_t most_members) const {
  return {.members = members.list(chart_id(), most_members),
          .member_count = static_cast<std::int64_t>(members.size()),
          .locked = options.locked,
          .ready_check = ready_check_.has_value(),
          .lead = members.lead(),
          .reload = options.reload,
          .pending_chart = pending_chart_ ? std::optional(pending_chart_->id) : std::nullopt,
          .sound = options.sound};
}

RoomRecord Room::record(ServerTime now) const {
  const Segment last =
      continuation(timeline_.segments.back(), std::max(now, timeline_.segments.back().at));
  const double position = std::max(0.0, last.run_up_until.value_or(last.position));
  return {.name = name_,
          .options = options,
          .loaded_chart = last.chart,
          .position = position,
          .rate = last.rate,
          .loop = last.loop};
}

}  // namespace chartd::server
