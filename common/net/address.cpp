#include "common/net/address.hpp"

#include <charconv>

namespace chartd {

namespace ip = boost::asio::ip;

IpAddress unmapped(const IpAddress& address) {
  if (address.is_v4() || !address.to_v6().is_v4_mapped()) return address;
  return ip::make_address_v4(ip::v4_mapped, address.to_v6());
}

std::optional<IpAddress> parse_address(std::string_view text) {
  boost::system::error_code error;
  const IpAddress address = ip::make_address(text, error);
  return error ? std::nullopt : std::optional(unmapped(address));
}

// Asio's make_network_v4() and _v6() refuse a bare address, and throw for some bad ones.
std::optional<IpNetwork> parse_network(std::string_view text) {
  const std::size_t slash = text.find('/');
  boost::system::error_code error;
  const IpAddress base = ip::make_address(text.substr(0, slash), error);
  if (error) return std::nullopt;
  const unsigned short address_bits = base.is_v4() ? 32 : 128;
  unsigned short prefix_bits = address_bits;
  if (slash != std::string_view::npos) {
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + slash + 1, end, prefix_bits);
    if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
  }
  if (prefix_bits > address_bits) return std::nullopt;
  if (base.is_v4()) return ip::network_v4(base.to_v4(), prefix_bits).canonical();
  return ip::network_v6(base.to_v6(), prefix_bits).canonical();
}

bool contains(const IpNetwork& network, const IpAddress& address) {
  if (const auto* v4 = std::get_if<ip::network_v4>(&network)) {
    return address.is_v4() &&
           ip::network_v4(address.to_v4(), v4->prefix_length()).canonical() == *v4;
  }
  const auto& v6 = std::get<ip::network_v6>(network);
  const ip::address_v6 mapped =
      address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6();
  return ip::network_v6(mapped, v6.prefix_length()).canonical() == v6;
}

}  // namespace chartd
