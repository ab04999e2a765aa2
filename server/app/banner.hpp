#pragma once

#include <string>
#include <vector>

#include "server/runtime/settings.hpp"

namespace chartd::server {

/// The addresses to give to players, the best first, with the guest code. Never empty.
std::vector<std::string> guest_urls(const Settings& settings, int port);

/// The link that makes a browser the host.
std::string host_link(const Settings& settings, int port);

/// What chartd prints once it serves. Only a terminal gets the QR code, the token and the guest
/// code: anything else may be a log.
std::string banner(const Settings& settings, int port, bool is_terminal);

}  // namespace chartd::server
