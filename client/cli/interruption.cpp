#include "client/cli/interruption.hpp"

#include <mutex>

#include "common/os/temp_path.hpp"

namespace chartd::cli {
namespace {

std::mutex interruption_mutex;
const std::stop_source* live_interruption = nullptr;

void on_interrupt() {
  const std::lock_guard lock(interruption_mutex);
  if (live_interruption != nullptr) {
    live_interruption->request_stop();
    return;
  }
  os::remove_live_temp_files_then(os::StopSignals::end_process);
}

}  // namespace

InterruptHandler::InterruptHandler() : signals_(on_interrupt) {}

Interruption::Interruption() {
  const std::lock_guard lock(interruption_mutex);
  live_interruption = &source_;
}

Interruption::~Interruption() {
  const std::lock_guard lock(interruption_mutex);
  live_interruption = nullptr;
}

}  // namespace chartd::cli
