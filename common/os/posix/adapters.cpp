#include "common/os/adapters.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <string_view>

#include "common/os/file.hpp"

namespace chartd::os {
namespace {

/// Empty for an address that is neither IPv4 nor IPv6.
std::string numeric_text(const sockaddr& address) {
  if (address.sa_family != AF_INET && address.sa_family != AF_INET6) return {};
  const socklen_t size = address.sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
  std::array<char, NI_MAXHOST> buffer{};
  ::getnameinfo(&address, size, buffer.data(), buffer.size(), nullptr, 0, NI_NUMERICHOST);
  const std::string text = buffer.data();
  return text.substr(0, text.find('%'));
}

// A container's own eth0 is virtual too, but is its way out. So this goes by the usual names.
AdapterKind kind_of(const ifaddrs& adapter) {
  constexpr std::array kVirtualPrefixes{"docker",    "br-", "veth", "virbr", "vmnet",
                                        "vboxnet",   "tun", "tap",  "lxcbr", "lxdbr",
                                        "tailscale", "wg",  "zt",   "cni",   "podman"};
  const std::string_view name = adapter.ifa_name;
  const auto starts_name = [name](const char* prefix) { return name.starts_with(prefix); };
  if ((adapter.ifa_flags & IFF_POINTOPOINT) != 0 ||
      std::ranges::any_of(kVirtualPrefixes, starts_name)) {
    return AdapterKind::virtual_network;
  }
  std::error_code unknown;
  const auto wireless = std::filesystem::path("/sys/class/net") / name / "wireless";
  return std::filesystem::exists(wireless, unknown) ? AdapterKind::wifi : AdapterKind::ethernet;
}

/// The kernel's table of IPv4 routes, or nothing where /proc is hidden.
std::string routing_table() try { return read_file("/proc/net/route"); } catch (const FileError&) {
  return {};
}

/// Each row of the table starts with the adapter and the destination, which is 0 for a gateway.
bool has_default_route(std::string_view routes, const std::string& adapter) {
  return routes.find("\n" + adapter + "\t00000000\t") != std::string_view::npos;
}

}  // namespace

std::vector<AdapterAddress> adapter_addresses() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owner(first, ::freeifaddrs);
  const std::string routes = routing_table();
  std::vector<AdapterAddress> addresses;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    const bool is_up = (entry->ifa_flags & IFF_RUNNING) != 0;
    const bool is_loopback = (entry->ifa_flags & IFF_LOOPBACK) != 0;
    if (entry->ifa_addr == nullptr || !is_up || is_loopback) continue;
    std::string address = numeric_text(*entry->ifa_addr);
    if (address.empty()) continue;
    addresses.push_back({.adapter = entry->ifa_name,
                         .kind = kind_of(*entry),
                         .has_gateway = has_default_route(routes, entry->ifa_name),
                         .address = std::move(address)});
  }
  return addresses;
}

}  // namespace chartd::os
