#include "common/system/machine.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <memory>

#include "common/system/files.hpp"

namespace chartd {
namespace {

utsname system_names() {
  utsname names{};
  ::uname(&names);
  return names;
}

std::string address_text(const sockaddr& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (address.sa_family == AF_INET) {
    ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in&>(address).sin_addr, text.data(),
                text.size());
  } else if (address.sa_family == AF_INET6) {
    ::inet_ntop(AF_INET6, &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr, text.data(),
                text.size());
  }
  return text.data();
}

int unlikelihood(std::string_view interface, std::string_view address) {
  constexpr std::array kVirtual{"docker", "br-", "veth", "virbr", "tun", "tap", "wg", "tailscale"};
  if (address.find(':') != std::string_view::npos) return 3;
  if (std::ranges::any_of(kVirtual,
                          [&](const char* name) { return interface.starts_with(name); })) {
    return 2;
  }
  return address.starts_with("192.168.") ? 0 : 1;
}

}  // namespace

std::optional<std::string> environment(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::string host_name() { return system_names().nodename; }

std::vector<std::string> old_lan_addresses() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owner(first, ::freeifaddrs);
  std::multimap<int, std::string> ranked;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || (entry->ifa_flags & IFF_RUNNING) == 0 ||
        (entry->ifa_flags & IFF_LOOPBACK) != 0) {
      continue;
    }
    const std::string text = address_text(*entry->ifa_addr);
    if (text.empty() || text.starts_with("fe80:") || text.starts_with("169.254.")) continue;
    ranked.emplace(unlikelihood(entry->ifa_name, text), text);
  }
  std::vector<std::string> addresses;
  addresses.reserve(ranked.size());
  for (const auto& [rank, text] : ranked) addresses.push_back(text);
  return addresses;
}

bool is_behind_wsl() {
  const bool is_wsl = environment("WSL_DISTRO_NAME") ||
                      std::string(system_names().release).find("microsoft") != std::string::npos;
  // Mirrored networking, where phones do get in, adds the interface loopback0.
  return is_wsl && ::if_nametoindex("loopback0") == 0;
}

std::string wsl_advice(int port) {
  const std::vector<std::string> addresses = old_lan_addresses();
  return fmt::format(
      "This is WSL, and a phone cannot reach WSL's own addresses. Mend it in one of two ways:\n"
      "  - Windows 11: put networkingMode=mirrored under [wsl2] in %UserProfile%\\.wslconfig,\n"
      "    and run: wsl --shutdown\n"
      "  - In PowerShell as administrator:\n"
      "      netsh interface portproxy add v4tov4 listenport={0} connectport={0} "
      "connectaddress={1}\n"
      "    Then start chartd with --public-url http://WINDOWS-ADDRESS:{0} (ipconfig shows it).\n"
      "Either way, allow port {0} in the Windows firewall.\n",
      port, addresses.empty() ? "WSL-ADDRESS" : addresses.front());
}

void allow_many_descriptors() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace chartd
