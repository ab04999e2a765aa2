#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/runtime/network.hpp"

namespace chartd::server {

/// Listening sockets that nothing accepts from yet.
struct ListeningSockets {
  std::vector<Acceptor> acceptors;
  int port = 0;
};

/// Takes the sockets of a systemd socket unit, or else listens on the port: at the address `bind`,
/// or at all if that is empty. Empty if another program has the port. Other failures throw a
/// UserError.
std::optional<ListeningSockets> try_to_listen(Network& network, const std::string& bind, int port);

}  // namespace chartd::server
