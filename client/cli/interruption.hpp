#pragma once

#include <stop_token>

#include "common/os/signals.hpp"

namespace chartd::cli {

/// Takes Ctrl-C and the like for the whole program. It passes them to the Interruption that lives,
/// if one does. Otherwise it removes the temporary files, and lets the signal end the process.
class InterruptHandler {
 public:
  InterruptHandler();

 private:
  os::StopSignals signals_;
};

/// While it lives, Ctrl-C and the like request a stop, and do not end the process. Only one may
/// live at a time.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  /// Safe on any thread.
  std::stop_token token() const { return source_.get_token(); }
  bool has_happened() const { return source_.stop_requested(); }

 private:
  std::stop_source source_;
};

}  // namespace chartd::cli
