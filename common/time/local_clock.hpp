#pragma once

#include <chrono>

#include "common/time/instants.hpp"

namespace chartd {

/// This machine's steady clock.
inline LocalTime local_now() {
  return LocalTime(std::chrono::floor<Micros>(std::chrono::steady_clock::now().time_since_epoch()));
}

}  // namespace chartd
