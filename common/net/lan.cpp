#include "common/net/lan.hpp"

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v4.hpp>

#include <algorithm>
#include <tuple>

namespace chartd {
namespace {

namespace ip = boost::asio::ip;

bool is_in_network(const ip::address& address, const char* network) {
  const ip::address_v4_range hosts = ip::make_network_v4(network).hosts();
  return address.is_v4() && hosts.find(address.to_v4()) != hosts.end();
}

bool is_link_local(const os::AdapterAddress& entry) {
  const ip::address address = ip::make_address(entry.address);
  return address.is_v6() ? address.to_v6().is_link_local()
                         : is_in_network(address, "169.254.0.0/16");
}

/// Lower is better. Home routers give out 192.168.x.x, so that breaks a tie.
auto rank_of(const os::AdapterAddress& entry) {
  const ip::address address = ip::make_address(entry.address);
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
  boost::system::error_code not_an_address;
  const ip::address address = ip::make_address(host, not_an_address);
  if (not_an_address) return host == "localhost";
  return address.is_loopback() ||
         std::ranges::any_of(os::adapter_addresses(), [&](const os::AdapterAddress& own) {
           return ip::make_address(own.address) == address;
         });
}

}  // namespace chartd
