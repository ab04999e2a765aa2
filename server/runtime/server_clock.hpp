#pragma once

#include <string>

#include "common/system/files.hpp"
#include "common/system/machine.hpp"

namespace chartd::server {

/// The one clock that all devices share. It starts at 0, and the epoch tells it from earlier ones.
class ServerClock {
 public:
  ServerTime now() const { return ServerTime(local_now() - start_); }
  const std::string& epoch() const { return epoch_; }

 private:
  LocalTime start_ = local_now();
  std::string epoch_ = random_hex(8);
};

}  // namespace chartd::server
