#include "server/http/address.hpp"

#include <arpa/inet.h>

#include <algorithm>

#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

constexpr int kV4Offset = 12;
constexpr Address kAnyV4{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}};

}  // namespace

bool Address::is_v4() const {
  return std::equal(bytes.begin(), bytes.begin() + kV4Offset, kAnyV4.bytes.begin());
}

bool Address::is_loopback() const {
  constexpr Address kLoopbackV6{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
  return is_v4() ? bytes[kV4Offset] == 127 : *this == kLoopbackV6;
}

std::string Address::text() const {
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  return ::inet_ntop(is_v4() ? AF_INET : AF_INET6, &bytes[is_v4() ? kV4Offset : 0], buffer.data(),
                     buffer.size());
}

bool Network::contains(const Address& address) const {
  for (int bit = 0; bit < prefix_bits; ++bit) {
    if (((address.bytes[bit / 8] ^ base.bytes[bit / 8]) & (0x80 >> bit % 8)) != 0) return false;
  }
  return true;
}

std::optional<Address> parse_address(std::string_view text) {
  const std::string terminated(text);
  Address address = kAnyV4;
  if (::inet_pton(AF_INET, terminated.c_str(), &address.bytes[kV4Offset]) == 1 ||
      ::inet_pton(AF_INET6, terminated.c_str(), address.bytes.data()) == 1) {
    return address;
  }
  return std::nullopt;
}

std::optional<Network> parse_network(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto base = parse_address(text.substr(0, slash));
  if (!base) return std::nullopt;
  if (slash == std::string_view::npos) return Network{*base};
  const auto bits = parse_count(text.substr(slash + 1));
  const unsigned implied = text.find(':') == std::string_view::npos ? 96 : 0;
  if (!bits || *bits > 128 - implied) return std::nullopt;
  return Network{*base, static_cast<int>(*bits + implied)};
}

}  // namespace chartd::server
