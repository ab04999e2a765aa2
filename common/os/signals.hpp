#pragma once

#include <functional>
#include <memory>

namespace chartd::os {

/// While it lives, Ctrl-C, SIGTERM and closing the console window call `on_stop` and do not end
/// the process. A window's close waits, as long as the system allows, for the process to end.
/// Only one may live at a time.
class StopSignals {
 public:
  /// `on_stop` is called on a thread of its own, once for each signal, and never after the
  /// destructor has returned.
  explicit StopSignals(std::function<void()> on_stop);
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  /// For `on_stop`: ends the process as the signal would have, so that a shell's loop ends too.
  [[noreturn]] static void end_process();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace chartd::os
