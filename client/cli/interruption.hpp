#pragma once

#include <stop_token>

#include "common/os/signals.hpp"

namespace chartd::cli {

/// While it lives, Ctrl-C and the like request a stop, and do not end the process.
class Interruption {
 public:
  /// Safe on any thread.
  std::stop_token token() const { return source_.get_token(); }
  bool has_happened() const { return source_.stop_requested(); }

 private:
  std::stop_source source_;
  os::StopSignals signals_{[this] { source_.request_stop(); }};
};

}  // namespace chartd::cli
