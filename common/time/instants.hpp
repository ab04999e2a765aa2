#pragma once

#include <chrono>

namespace chartd {

using Micros = std::chrono::microseconds;

/// Tags that keep the two clocks apart. Neither can be read from here.
struct ServerClockTag {};
struct LocalClockTag {};

/// On the monotonic clock that starts with chartd.
using ServerTime = std::chrono::time_point<ServerClockTag, Micros>;
/// On a device's own monotonic clock.
using LocalTime = std::chrono::time_point<LocalClockTag, Micros>;

constexpr ServerTime server_time(Micros::rep us) { return ServerTime(Micros(us)); }
constexpr LocalTime local_time(Micros::rep us) { return LocalTime(Micros(us)); }

template <typename Tag>
constexpr Micros::rep to_us(std::chrono::time_point<Tag, Micros> time) {
  return time.time_since_epoch().count();
}

constexpr double to_seconds(Micros duration) { return static_cast<double>(duration.count()) / 1e6; }

}  // namespace chartd
