#pragma once

#include <optional>
#include <string>

#include "server/app/dropped_paths.hpp"
#include "server/http/listening.hpp"
#include "server/library/library.hpp"
#include "server/runtime/settings.hpp"

namespace chartd::server {

/// What start-up has prepared.
struct ServerSetup {
  const Settings& settings;
  Network& network;
  Library* library = nullptr;  ///< null under `validate_only`
  DroppedPaths dropped;
  std::optional<std::string> rpe_server;  ///< an address to follow for this run
};

/// Serves until a stop signal. Then it finishes the requests under way, tells the rooms, and
/// returns within 10 s.
void serve(const ServerSetup& setup, ListeningSockets sockets);

}  // namespace chartd::server
