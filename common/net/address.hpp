#pragma once

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/network_v6.hpp>

#include <optional>
#include <string_view>
#include <variant>

namespace chartd {

using IpAddress = boost::asio::ip::address;
using IpNetwork = std::variant<boost::asio::ip::network_v4, boost::asio::ip::network_v6>;

/// An IPv6 socket shows an IPv4 peer as ::ffff:a.b.c.d. This gives a.b.c.d for that.
IpAddress unmapped(const IpAddress& address);

/// The result is unmapped.
std::optional<IpAddress> parse_address(std::string_view text);

/// An address, alone or with a prefix length: "10.0.0.0/8".
std::optional<IpNetwork> parse_network(std::string_view text);

bool contains(const IpNetwork& network, const IpAddress& address);

}  // namespace chartd
