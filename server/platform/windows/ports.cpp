#include "server/platform/ports.hpp"

#include <iphlpapi.h>

#include <algorithm>
#include <bit>
#include <span>

namespace chartd::server {
namespace {

namespace ip = boost::asio::ip;

/// One of Windows's tables of TCP sockets. It is the first element, and runs on into the others.
template <typename Table, typename Read>
std::vector<Table> read_table(Read read) {
  std::vector<Table> buffer;
  ULONG bytes = 0;
  ULONG error = ERROR_INSUFFICIENT_BUFFER;
  while (error == ERROR_INSUFFICIENT_BUFFER) {
    buffer.resize(bytes / sizeof(Table) + 1);
    error = read(buffer.data(), &bytes, FALSE);
  }
  if (error != NO_ERROR) buffer.front().dwNumEntries = 0;
  return buffer;
}

/// The addresses on which any program listens at this port.
std::vector<ip::address> listeners_at(ip::port_type port) {
  std::vector<ip::address> addresses;
  const auto ipv4 = read_table<MIB_TCPTABLE>(::GetTcpTable);
  for (const MIB_TCPROW& row : std::span(&ipv4.front().table[0], ipv4.front().dwNumEntries)) {
    if (row.dwState == MIB_TCP_STATE_LISTEN && ::ntohs(row.dwLocalPort) == port) {
      addresses.emplace_back(ip::address_v4(::ntohl(row.dwLocalAddr)));
    }
  }
  const auto ipv6 = read_table<MIB_TCP6TABLE>(::GetTcp6Table);
  for (const MIB_TCP6ROW& row : std::span(&ipv6.front().table[0], ipv6.front().dwNumEntries)) {
    if (row.State == MIB_TCP_STATE_LISTEN && ::ntohs(row.dwLocalPort) == port) {
      addresses.emplace_back(
          ip::address_v6(std::bit_cast<ip::address_v6::bytes_type>(row.LocalAddr)));
    }
  }
  return addresses;
}

// Windows lets one program bind a wildcard and another a single address of the same port, even
// exclusively. Each then gets a part of the other's visitors.
bool overlaps_a_listener(const ip::tcp::endpoint& endpoint) {
  const ip::address own = endpoint.address();
  return std::ranges::any_of(listeners_at(endpoint.port()), [&](const ip::address& other) {
    return other == own || other.is_unspecified() || own.is_unspecified();
  });
}

boost::system::error_code bind_as(Acceptor& acceptor, const ip::tcp::endpoint& endpoint,
                                  BOOL is_exclusive) {
  ::setsockopt(acceptor.native_handle(), SOL_SOCKET, SO_EXCLUSIVEADDRUSE,
               reinterpret_cast<const char*>(&is_exclusive), sizeof is_exclusive);
  boost::system::error_code error;
  acceptor.bind(endpoint, error);
  // Access is denied to a port that another program holds exclusively, or that Hyper-V reserves.
  if (error == boost::asio::error::access_denied) return boost::asio::error::address_in_use;
  return error;
}

}  // namespace

// SO_REUSEADDR has no place here: on Windows it binds a port that is in use.
boost::system::error_code bind_exclusively(Acceptor& acceptor, const ip::tcp::endpoint& endpoint) {
  if (overlaps_a_listener(endpoint)) return boost::asio::error::address_in_use;
  const boost::system::error_code error = bind_as(acceptor, endpoint, TRUE);
  if (error != boost::asio::error::address_in_use) return error;
  // The connections that an ended chartd has left closing can block an exclusive bind for minutes.
  // A plain bind passes over them, and still refuses a port that is bound.
  return bind_as(acceptor, endpoint, FALSE);
}

std::vector<Acceptor> inherited_acceptors(const Strand& /*strand*/) { return {}; }

}  // namespace chartd::server
