#pragma once

#include "server/http/listener.hpp"
#include "server/library/library.hpp"
#include "server/runtime/settings.hpp"

namespace chartd::server {

/// Serves until SIGTERM or SIGINT. Then it finishes the requests under way, tells the rooms, and
/// returns within 10 s. `library` is null under `validate_only`.
void serve(const Settings& settings, Library* library, ListeningSockets sockets);

}  // namespace chartd::server
