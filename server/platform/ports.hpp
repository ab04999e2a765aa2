#pragma once

#include <vector>

#include "server/runtime/network.hpp"

namespace chartd::server {

/// Binds an open acceptor so that no other program shares its port. The error is address_in_use
/// if one listens there already, and that holds for a wildcard address too if the other has only
/// IPv4, or only one address. The port of a chartd that has just ended is free at once.
boost::system::error_code bind_exclusively(Acceptor& acceptor,
                                           const boost::asio::ip::tcp::endpoint& endpoint);

/// The listening sockets that a systemd socket unit has passed in.
std::vector<Acceptor> inherited_acceptors(const Strand& strand);

}  // namespace chartd::server
