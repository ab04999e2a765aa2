#include "common/os/adapters.hpp"

#include <winsock2.h>
#include <ws2tcpip.h>

// This needs the two above before it.
#include <iphlpapi.h>

#include <algorithm>
#include <array>

#include "common/os/windows/adapter_kind.hpp"
#include "common/os/windows/win32.hpp"

namespace chartd::os {
namespace {

/// A linked list that starts at the first element, or nothing.
std::vector<IP_ADAPTER_ADDRESSES> adapter_list() {
  constexpr ULONG kFlags = GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_ANYCAST |
                           GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
  constexpr ULONG kUsualBytes = 16 * 1024;
  std::vector<IP_ADAPTER_ADDRESSES> buffer;
  ULONG bytes = kUsualBytes;
  ULONG error = ERROR_BUFFER_OVERFLOW;
  while (error == ERROR_BUFFER_OVERFLOW) {
    buffer.resize(bytes / sizeof(IP_ADAPTER_ADDRESSES) + 1);
    error = ::GetAdaptersAddresses(AF_UNSPEC, kFlags, nullptr, buffer.data(), &bytes);
  }
  if (error != ERROR_SUCCESS) buffer.clear();
  return buffer;
}

bool is_hardware(const IP_ADAPTER_ADDRESSES& adapter) {
  MIB_IF_ROW2 row{};
  row.InterfaceLuid = adapter.Luid;
  return ::GetIfEntry2(&row) == NO_ERROR && row.InterfaceAndOperStatusFlags.HardwareInterface;
}

std::string numeric_text(const sockaddr& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (address.sa_family == AF_INET) {
    ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in&>(address).sin_addr, text.data(),
                text.size());
  } else {
    ::inet_ntop(AF_INET6, &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr, text.data(),
                text.size());
  }
  return text.data();
}

}  // namespace

AdapterKind kind_of(const AdapterFacts& adapter) {
  // An external switch of Hyper-V takes over the card's address. Its other switches have no
  // gateway.
  if (adapter.has_gateway && adapter.description.starts_with("Hyper-V Virtual Ethernet")) {
    return AdapterKind::ethernet;
  }
  // Some drivers of virtual machines and VPNs pass their adapters off as Ethernet cards.
  constexpr std::array kVirtualWords{"Virtual", "Hyper-V", "VMware",    "VPN",     "TAP-",
                                     "Tunnel",  "Hamachi", "WireGuard", "ZeroTier"};
  const bool is_named_virtual = std::ranges::any_of(kVirtualWords, [&](const char* word) {
    return adapter.description.find(word) != std::string::npos;
  });
  if (!adapter.is_hardware || is_named_virtual) return AdapterKind::virtual_network;
  if (adapter.type == IF_TYPE_IEEE80211) return AdapterKind::wifi;
  if (adapter.type == IF_TYPE_ETHERNET_CSMACD) return AdapterKind::ethernet;
  return AdapterKind::virtual_network;
}

std::vector<AdapterAddress> adapter_addresses() {
  const std::vector<IP_ADAPTER_ADDRESSES> list = adapter_list();
  if (list.empty()) return {};
  std::vector<AdapterAddress> addresses;
  for (const auto* adapter = list.data(); adapter != nullptr; adapter = adapter->Next) {
    if (adapter->OperStatus != IfOperStatusUp || adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK) {
      continue;
    }
    const bool has_gateway = adapter->FirstGatewayAddress != nullptr;
    const AdapterKind kind = kind_of({.type = adapter->IfType,
                                      .is_hardware = is_hardware(*adapter),
                                      .has_gateway = has_gateway,
                                      .description = from_utf16(adapter->Description)});
    for (const auto* entry = adapter->FirstUnicastAddress; entry != nullptr; entry = entry->Next) {
      // One in another state is being checked, is on its way out, or belongs to another machine.
      if (entry->DadState != IpDadStatePreferred) continue;
      addresses.push_back({.adapter = from_utf16(adapter->FriendlyName),
                           .kind = kind,
                           .has_gateway = has_gateway,
                           .address = numeric_text(*entry->Address.lpSockaddr)});
    }
  }
  return addresses;
}

}  // namespace chartd::os
