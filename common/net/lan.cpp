#include "common/net/lan.hpp"

#include <algorithm>
#include <tuple>

#include "common/net/address.hpp"

namespace chartd {
namespace {

bool is_in_network(const IpAddress& address, std::string_view network) {
  return contains(parse_network(network).value(), address);
}

bool is_link_local(const os::AdapterAddress& entry) {
  const IpAddress address = parse_address(entry.address).value();
  return is_in_network(address, "169.254.0.0/16") || is_in_network(address, "fe80::/10");
}

/// Lower is better. Home routers give out 192.168.x.x, so that breaks a tie.
auto rank_of(const os::AdapterAddress& entry) {
  const IpAddress address = parse_address(entry.address).value();
  return std::tuple(entry.kind == os::AdapterKind::virtual_network, address.is_v6(),
                    !entry.has_gateway, entry.kind != os::AdapterKind::wifi,
                    !is_in_network(address, "192.168.0.0/16"));
}

}  // namespace

std::vector<os::AdapterAddress> ranked_for_phones(std::vector<os::AdapterAddress> addresses) {
  std::erase_if(addresses, is_link_local);
  std::ranges::stable_sort(addresses, {}, rank_of);
  return addresses;
}

std::vector<os::AdapterAddress> lan_addresses() {
  return ranked_for_phones(os::adapter_addresses());
}

bool is_this_machine(std::string_view host) {
  const std::optional<IpAddress> address = parse_address(host);
  if (!address) return host == "localhost";
  const auto is_same = [&](const auto& own) { return parse_address(own.address) == address; };
  return address->is_loopback() || std::ranges::any_of(os::adapter_addresses(), is_same);
}

}  // namespace chartd
