#pragma once

#include <optional>
#include <string>

// RPE has a LAN server of its own, which serves test.pez on chartd's usual port.

namespace chartd::server {

/// Whether the address is this machine's, on that port.
bool is_on_local_port(const std::string& url, int port);

/// Whether a chartd answers at the address, which ends in a slash.
bool is_chartd_at(const std::string& url);

/// The address to follow, if the program that has this port of this machine is RPE.
std::optional<std::string> find_rpe_server(int port);

}  // namespace chartd::server
