#pragma once

#include <string>

#include "common/os/crypto.hpp"
#include "common/time/local_clock.hpp"

namespace chartd::server {

/// The one clock that all devices share. It starts at 0. Its epoch is a random name, which tells
/// it from the clocks of earlier runs. Safe on any thread.
class ServerClock {
 public:
  ServerTime now() const { return ServerTime(local_now() - start_); }
  const std::string& epoch() const { return epoch_; }

 private:
  static constexpr std::size_t kEpochBytes = 8;

  LocalTime start_ = local_now();
  std::string epoch_ = os::random_hex(kEpochBytes);
};

}  // namespace chartd::server
