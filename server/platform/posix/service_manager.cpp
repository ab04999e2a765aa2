#include "server/platform/service_manager.hpp"

#include <systemd/sd-daemon.h>

#include <cstdint>

namespace chartd::server {

void notify_ready() { sd_notify(0, "READY=1"); }

void notify_stopping() { sd_notify(0, "STOPPING=1"); }

std::optional<Micros> watchdog_interval() {
  std::uint64_t limit_us = 0;
  if (sd_watchdog_enabled(0, &limit_us) <= 0) return std::nullopt;
  constexpr int kSignsPerLimit = 3;
  return Micros(limit_us / kSignsPerLimit);
}

void notify_alive() { sd_notify(0, "WATCHDOG=1"); }

}  // namespace chartd::server
