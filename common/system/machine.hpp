#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/base/data_dir.hpp"
#include "common/net/url.hpp"
#include "common/time/local_clock.hpp"

namespace chartd {

/// Empty if the variable is unset or empty.
std::optional<std::string> environment(const std::string& name);

std::string host_name();

/// The addresses that another device may reach, the likeliest first: private IPv4 on a real
/// interface, then bridges and tunnels, then IPv6. Loopback and link-local ones are left out.
std::vector<std::string> old_lan_addresses();

/// Whether this is WSL with its own virtual network, which phones cannot reach.
bool is_behind_wsl();
/// How to let them in.
std::string wsl_advice(int port);

/// Raises the limit on open files as far as the system allows.
void allow_many_descriptors();

}  // namespace chartd
