#include "server/platform/ports.hpp"

#include <sys/socket.h>
#include <systemd/sd-daemon.h>

namespace chartd::server {

using boost::asio::ip::tcp;

// Here SO_REUSEADDR only passes over the connections that an ended process has left closing.
boost::system::error_code bind_exclusively(Acceptor& acceptor, const tcp::endpoint& endpoint) {
  boost::system::error_code error;
  acceptor.set_option(Acceptor::reuse_address(true), error);
  if (!error) acceptor.bind(endpoint, error);
  return error;
}

std::vector<Acceptor> inherited_acceptors(const Strand& strand) {
  std::vector<Acceptor> acceptors;
  const int count = ::sd_listen_fds(0);
  for (int socket = SD_LISTEN_FDS_START; socket < SD_LISTEN_FDS_START + count; ++socket) {
    const bool is_ipv4 = ::sd_is_socket(socket, AF_INET, SOCK_STREAM, 1) > 0;
    acceptors.emplace_back(strand, is_ipv4 ? tcp::v4() : tcp::v6(), socket);
  }
  return acceptors;
}

}  // namespace chartd::server
