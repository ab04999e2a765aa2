#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

namespace chartd {

/// The waits between tries of something that keeps failing. Each is twice the last, up to a limit.
class BackOff {
 public:
  static constexpr std::chrono::microseconds kFirstWait = std::chrono::seconds(2);
  static constexpr std::chrono::microseconds kLongestWait = std::chrono::seconds(60);

  std::chrono::microseconds next_wait() {
    return std::exchange(wait_, std::min(2 * wait_, kLongestWait));
  }

 private:
  std::chrono::microseconds wait_ = kFirstWait;
};

}  // namespace chartd
