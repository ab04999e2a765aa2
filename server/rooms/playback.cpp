#include "server/rooms/playback.hpp"

#include <algorithm>
#include <chrono>
#include <string_view>

namespace chartd::server {
namespace {

constexpr double kShortestLoopSeconds = 0.1;
constexpr double kLongestRunUpSeconds = 60;
/// Lets a loop from 0.2 to 0.3 count as 0.1 s long.
constexpr double kRoundingMarginSeconds = 1e-9;
/// At a rate near 0, the time of a wrap would overflow.
constexpr double kFurthestWrapSeconds = 24 * 60 * 60;

Outcome<> check_range(std::string_view name, double value, double max) {
  if (value >= 0 && value <= max) return {};
  return fail(ErrorCode::bad_control,
              say("\"{}\" must be from 0 to {}, but is {}.", "“{}”必须在 0 到 {} 之间，实际为 {}。",
                  name, max, value));
}

bool is_long_enough(const Loop& loop) {
  return loop.end - loop.start >= kShortestLoopSeconds - kRoundingMarginSeconds;
}

Outcome<> check_loop(const Loop& loop, const Segment& last, double max_position) {
  if (auto start = check_range("start", loop.start, max_position); !start) return start;
  if (auto end = check_range("end", loop.end, max_position); !end) return end;
  const double end_in_music = std::min(loop.end, last.stop_at.value_or(loop.end));
  if (is_long_enough({.start = loop.start, .end = end_in_music})) return {};
  return fail(
      ErrorCode::bad_control,
      say("A loop must hold at least {} s of the music: \"start\" must lie before "
          "both \"end\" and the music's end.",
          "循环至少要包含 {} 秒音乐：起点必须早于终点，也早于音乐结束。", kShortestLoopSeconds));
}

void jump(Segment& segment, double position) {
  if (position < segment.position) ++segment.pass;
  segment.position = position;
  segment.run_up_until.reset();
}

void resume(Segment& segment, double run_up) {
  segment.paused = false;
  if (run_up == 0) return;
  // A pause inside a run-up does not move the place that the players are running up to.
  segment.run_up_until = segment.run_up_until.value_or(segment.position);
  segment.position = *segment.run_up_until - run_up;
}

/// A song that has ended does not start by being moved away from its end. It waits for `play`.
void pause_if_end_is_left(Segment& next, const Segment& last) {
  if (last.has_ended(next.at) && !next.has_ended(next.at)) next.paused = true;
}

}  // namespace

Outcome<> check_control(const RoomControl& control, const Segment& last, const RoomLimits& limits) {
  const auto max_position = static_cast<double>(limits.max_music_seconds);
  switch (control.action) {
    case Action::seek: return check_range("position", control.position, max_position);
    case Action::rate: return check_range("rate", control.rate, limits.max_rate);
    case Action::loop:
      return control.loop ? check_loop(*control.loop, last, max_position) : Outcome<>();
    default: return check_range("run_up", control.run_up.value_or(0), kLongestRunUpSeconds);
  }
}

Segment continuation(const Segment& last, ServerTime at) {
  Segment next = last;
  next.at = at;
  next.position = last.position_at(at);
  next.pass = last.pass_at(at);
  if (last.run_up_until && last.unbounded_position_at(at) >= *last.run_up_until) {
    next.run_up_until.reset();
  }
  return next;
}

Segment apply_control(const Segment& last, ServerTime at, const RoomControl& control) {
  Segment next = continuation(last, at);
  next.action = to_string(control.action);
  switch (control.action) {
    case Action::pause: next.paused = true; break;
    case Action::rate: next.rate = control.rate; break;
    case Action::seek:
      jump(next, std::min(control.position, last.stop_at.value_or(control.position)));
      if (next.loop && next.position >= next.loop->end) next.loop.reset();
      pause_if_end_is_left(next, last);
      break;
    case Action::loop:
      next.loop = control.loop;
      fit_to_music(next, next.stop_at);
      pause_if_end_is_left(next, last);
      break;
    case Action::play:
      // Two players who press resume together get one run-up.
      if (next.paused) resume(next, control.run_up.value_or(0));
      break;
    case Action::start:
      if (next.has_ended(at)) jump(next, 0);
      resume(next, control.run_up.value_or(0));
      break;
    case Action::ready_check:
    case Action::reload: break;
  }
  return next;
}

void fit_to_music(Segment& segment, std::optional<double> stop_at) {
  segment.stop_at = stop_at;
  if (stop_at) segment.position = std::min(segment.position, *stop_at);
  if (!segment.loop) return;
  if (stop_at) segment.loop->end = std::min(segment.loop->end, *stop_at);
  if (!is_long_enough(*segment.loop)) {
    segment.loop.reset();
  } else if (segment.position >= segment.loop->end) {
    jump(segment, segment.loop->start);
  } else if (segment.run_up_until && *segment.run_up_until >= segment.loop->end) {
    segment.run_up_until.reset();
  }
}

Segment apply_revision(const Segment& last, ServerTime at, std::optional<double> stop_at) {
  Segment next = continuation(last, at);
  next.action = "reload";
  fit_to_music(next, stop_at);
  pause_if_end_is_left(next, last);
  return next;
}

std::optional<ServerTime> next_wrap(const Segment& segment, ServerTime after) {
  if (!segment.loop || segment.paused || segment.rate == 0) return std::nullopt;
  const double seconds = (segment.loop->end - segment.position_at(after)) / segment.rate;
  if (seconds > kFurthestWrapSeconds) return std::nullopt;
  // One microsecond more, so that rounding cannot leave the position just before the wrap.
  return after + std::chrono::ceil<Micros>(std::chrono::duration<double>(seconds)) + Micros(1);
}

}  // namespace chartd::server
