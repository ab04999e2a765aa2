#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace chartd::server {

/// An IP address. IPv4 is held in its mapped form, ::ffff:a.b.c.d.
struct Address {
  std::array<std::uint8_t, 16> bytes{};

  bool is_v4() const;
  bool is_loopback() const;
  std::string text() const;

  auto operator<=>(const Address&) const = default;
};

struct Network {
  Address base;
  int prefix_bits = 128;

  bool contains(const Address& address) const;
};

std::optional<Address> parse_address(std::string_view text);
/// An address, alone or with a prefix length.
std::optional<Network> parse_network(std::string_view text);

}  // namespace chartd::server
