#include "server/platform/service_manager.hpp"

#include <systemd/sd-daemon.h>

#include <algorithm>
#include <numeric>

namespace chartd::server {

std::vector<int> inherited_sockets() {
  std::vector<int> sockets(std::max(0, sd_listen_fds(0)));
  std::iota(sockets.begin(), sockets.end(), SD_LISTEN_FDS_START);
  return sockets;
}

void notify_ready() { sd_notify(0, "READY=1"); }

void notify_stopping() { sd_notify(0, "STOPPING=1"); }

std::optional<Micros> watchdog_interval() {
  std::uint64_t limit_us = 0;
  if (sd_watchdog_enabled(0, &limit_us) <= 0) return std::nullopt;
  return Micros(limit_us / 3);
}

void notify_alive() { sd_notify(0, "WATCHDOG=1"); }

}  // namespace chartd::server
