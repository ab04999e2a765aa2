#pragma once

#include "server/runtime/settings.hpp"

namespace chartd::server {

/// Whether an address that is followed is this machine's, on the port that chartd would take.
bool follows_own_port(const Settings& settings);

}  // namespace chartd::server
