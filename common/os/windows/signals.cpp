#include "common/os/signals.hpp"

#include <windows.h>

#include <mutex>

namespace chartd::os {
namespace {

struct StopListener {
  std::mutex mutex;
  const std::function<void()>* on_stop = nullptr;
};

/// It is never destroyed, because an event can arrive while the process exits.
StopListener& stop_listener() {
  static auto* const listener = new StopListener;
  return *listener;
}

/// Windows calls it on a new thread. FALSE passes the event on, which ends the process.
BOOL WINAPI on_console_event(DWORD event) {
  {
    StopListener& listener = stop_listener();
    const std::lock_guard lock(listener.mutex);
    if (listener.on_stop == nullptr) return FALSE;
    (*listener.on_stop)();
  }
  // After any other event Windows kills the process as soon as this returns. So it waits for
  // main() to end the process, for which Windows allows five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) ::Sleep(INFINITE);
  return TRUE;
}

}  // namespace

struct StopSignals::State {
  std::function<void()> on_stop;
};

StopSignals::StopSignals(std::function<void()> on_stop)
    : state_(std::make_unique<State>(State{.on_stop = std::move(on_stop)})) {
  // The handler is never taken away: that call would wait for a handler that waits for the exit.
  static std::once_flag installed;
  std::call_once(installed, [] { ::SetConsoleCtrlHandler(on_console_event, TRUE); });
  const std::lock_guard lock(stop_listener().mutex);
  stop_listener().on_stop = &state_->on_stop;
}

StopSignals::~StopSignals() {
  const std::lock_guard lock(stop_listener().mutex);
  stop_listener().on_stop = nullptr;
}

void StopSignals::end_process() { ::ExitProcess(CONTROL_C_EXIT); }

}  // namespace chartd::os
