#pragma once

#include <string>
#include <vector>

namespace chartd::os {

enum class AdapterKind {
  wifi,
  ethernet,
  virtual_network,  ///< a VPN, or the network of Hyper-V, WSL, Docker or a virtual machine
};

/// One address of a network adapter.
struct AdapterAddress {
  std::string adapter;  ///< its name, as the system shows it
  AdapterKind kind = AdapterKind::ethernet;
  bool has_gateway = false;
  std::string address;  ///< IPv4 or IPv6, without a scope

  bool operator==(const AdapterAddress&) const = default;
};

/// The addresses of the adapters that are up, but for loopback, in no order.
std::vector<AdapterAddress> adapter_addresses();

}  // namespace chartd::os
