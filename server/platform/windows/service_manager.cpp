#include "server/platform/service_manager.hpp"

// Windows has no systemd.

namespace chartd::server {

void notify_ready() {}
void notify_stopping() {}
std::optional<Micros> watchdog_interval() { return std::nullopt; }
void notify_alive() {}

}  // namespace chartd::server
