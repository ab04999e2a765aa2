#pragma once

#include <optional>

#include "common/time/instants.hpp"

// Talks to systemd. Without it, each of these does nothing.

namespace chartd::server {

void notify_ready();
void notify_stopping();

/// How often to call notify_alive(), if there is a watchdog.
std::optional<Micros> watchdog_interval();
void notify_alive();

}  // namespace chartd::server
