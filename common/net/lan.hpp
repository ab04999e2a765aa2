#pragma once

#include <string_view>
#include <vector>

#include "common/os/adapters.hpp"

namespace chartd {

/// Those addresses that another device may reach, the likeliest first. Wi-Fi and Ethernet come
/// before virtual networks; then IPv4 before IPv6, an adapter with a gateway before one without,
/// and Wi-Fi before Ethernet. Link-local addresses are left out.
std::vector<os::AdapterAddress> ranked_for_phones(std::vector<os::AdapterAddress> addresses);

/// This machine's addresses, ranked so.
std::vector<os::AdapterAddress> lan_addresses();

/// Whether a URL's host is localhost, a loopback address or an address of this machine.
bool is_this_machine(std::string_view host);

}  // namespace chartd
