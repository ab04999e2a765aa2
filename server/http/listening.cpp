#include "server/http/listening.hpp"

#include <boost/asio/ip/v6_only.hpp>

#include "common/base/user_error.hpp"
#include "server/platform/ports.hpp"

namespace chartd::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

error_code listen_at(Acceptor& acceptor, const tcp::endpoint& endpoint) {
  error_code error;
  acceptor.close(error);
  acceptor.open(endpoint.protocol(), error);
  if (!error && endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false), error);
  if (!error) error = bind_exclusively(acceptor, endpoint);
  if (!error) acceptor.listen(Acceptor::max_listen_connections, error);
  return error;
}

}  // namespace

std::optional<ListeningSockets> try_to_listen(Network& network, const std::string& bind, int port) {
  ListeningSockets listening{.acceptors = inherited_acceptors(network.http_strand())};
  if (listening.acceptors.empty()) {
    Acceptor& acceptor = listening.acceptors.emplace_back(network.http_strand());
    const auto port_number = static_cast<std::uint16_t>(port);
    const std::string address = bind.empty() ? "::" : bind;
    error_code error = listen_at(acceptor, {asio::ip::make_address(address), port_number});
    if (error && error != asio::error::address_in_use && bind.empty()) {
      error = listen_at(acceptor, {tcp::v4(), port_number});  // a system without IPv6
    }
    if (error == asio::error::address_in_use) return std::nullopt;
    if (error) {
      throw UserError(say("cannot listen on {} port {}: {}. Check --bind and --port",
                          "无法监听 {} 的 {} 端口：{}。请检查 --bind 和 --port", address, port,
                          describe(error)));
    }
  }
  listening.port = listening.acceptors.front().local_endpoint().port();
  return listening;
}

}  // namespace chartd::server
