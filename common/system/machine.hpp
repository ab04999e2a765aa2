#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/time/instants.hpp"

namespace chartd {

/// CLOCK_MONOTONIC.
LocalTime local_now();

/// Empty if the variable is unset or empty.
std::optional<std::string> environment(const std::string& name);

/// $XDG_DATA_HOME/chartd, else ~/.local/share/chartd.
std::filesystem::path default_data_dir();

/// The host's token in a data folder, or empty if there is none yet.
std::string read_token(const std::filesystem::path& data_dir);

std::string host_name();

/// The addresses that another device may reach, the likeliest first: private IPv4 on a real
/// interface, then bridges and tunnels, then IPv6. Loopback and link-local ones are left out.
std::vector<std::string> lan_addresses();

/// "http://ADDRESS:PORT/", with an IPv6 address in brackets.
std::string http_url(const std::string& address, int port);

/// Whether this is WSL with its own virtual network, which phones cannot reach.
bool is_behind_wsl();
/// How to let them in.
std::string wsl_advice(int port);

/// Raises the limit on open files as far as the system allows.
void allow_many_descriptors();

}  // namespace chartd
