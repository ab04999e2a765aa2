#include "server/http/listener.hpp"

#include <fmt/core.h>

#include <list>

#include "server/http/connection.hpp"
// These need the coroutine header that connection.hpp brings.
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/http/response_text.hpp"
#include "server/platform/service_manager.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

using Acceptor = asio::basic_socket_acceptor<tcp, Executor>;

Descriptor listen_on(const tcp::endpoint& endpoint, error_code& error) {
  asio::io_context context;
  tcp::acceptor acceptor(context);
  acceptor.open(endpoint.protocol(), error);
  if (!error) acceptor.set_option(tcp::acceptor::reuse_address(true), error);
  if (!error && endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false), error);
  if (!error) acceptor.bind(endpoint, error);
  if (!error) acceptor.listen(tcp::acceptor::max_listen_connections, error);
  return error ? Descriptor() : Descriptor(acceptor.release());
}

Descriptor listen_as_set(const Settings& settings) {
  const auto port = static_cast<unsigned short>(settings.port);
  const std::string address = settings.bind.empty() ? "::" : settings.bind;
  error_code error;
  Descriptor socket = listen_on({asio::ip::make_address(address), port}, error);
  if (error && error != asio::error::address_in_use && settings.bind.empty()) {
    socket = listen_on({tcp::v4(), port}, error);  // a system without IPv6
  }
  if (error == asio::error::address_in_use) {
    throw std::runtime_error(
        fmt::format("port {} is taken by another program. RPE's own LAN server also uses 8080. "
                    "Close that program, or choose another port with --port {}",
                    port, port == 65535 ? 8081 : port + 1));
  }
  if (error) {
    throw std::runtime_error(fmt::format("cannot listen on {} port {}: {}. Check --bind and --port",
                                         address, port, error.message()));
  }
  return socket;
}

tcp::endpoint local_endpoint_of(const Descriptor& socket) {
  tcp::endpoint endpoint;
  auto size = static_cast<socklen_t>(endpoint.capacity());
  ::getsockname(socket.get(), endpoint.data(), &size);
  return endpoint;
}

Address address_of(const asio::ip::address& address) {
  return {
      (address.is_v4() ? make_address_v6(asio::ip::v4_mapped, address.to_v4()) : address.to_v6())
          .to_bytes()};
}

/// The answer fits in the socket's buffer, so it costs no coroutine and no wait.
void turn_away(Socket& socket, const ApiError& reason) {
  std::array<char, 4096> request{};
  error_code ignored;
  socket.read_some(asio::buffer(request), ignored);
  socket.write_some(asio::buffer(response_text(error_response(reason))), ignored);
}

}  // namespace

ListeningSockets listen(const Settings& settings) {
  ListeningSockets listening;
  for (const int socket : inherited_sockets()) listening.sockets.emplace_back(socket);
  if (listening.sockets.empty()) listening.sockets.push_back(listen_as_set(settings));
  listening.port = local_endpoint_of(listening.sockets.front()).port();
  return listening;
}

class Listener::State {
 public:
  State(asio::io_context& context, Site& site, ListeningSockets& listening)
      : site_(site), ticker_(context) {
    for (Descriptor& socket : listening.sockets) {
      const tcp protocol = local_endpoint_of(socket).protocol();
      accept(acceptors_.emplace_back(context.get_executor(), protocol, socket.release()));
    }
    tick();
  }

  void wind_down() {
    for (Acceptor& acceptor : acceptors_) acceptor.close();
    for (Connection& connection : connections_) connection.wind_down();
  }

  bool has_connections() const { return !connections_.empty(); }

 private:
  void accept(Acceptor& acceptor) {
    acceptor.async_accept([this, &acceptor](error_code error, Socket socket) {
      if (!acceptor.is_open()) return;
      if (error) return rest(acceptor, error);
      is_failing_ = false;
      accept(acceptor);
      welcome(std::move(socket));
    });
  }

  /// Out of descriptors, accept fails at once, and trying again at once would spin.
  void rest(Acceptor& acceptor, error_code error) {
    if (!std::exchange(is_failing_, true)) log_warning("Cannot accept: " + error.message());
    resting_.push_back(&acceptor);
  }

  void welcome(Socket socket) {
    error_code error;
    const Address peer = address_of(socket.remote_endpoint(error).address());
    if (!error) socket.non_blocking(true, error);
    if (!error) socket.set_option(tcp::no_delay(true), error);
    if (error) return;
    if (site_.metrics.connections >= site_.settings.max_connections) {
      return turn_away(socket, {503, "too-many-connections",
                                "The server is at its limit of connections (the setting "
                                "max_connections). Try again shortly."});
    }
    ConnectionSlots slots{.server = Slot({std::shared_ptr<void>(), &site_.metrics.connections})};
    if (!site_.access.is_trusted_peer(peer)) {
      Result<Slot> slot = site_.limits.take_silent_connection(peer);
      if (!slot) return turn_away(socket, slot.error());
      slots.address = std::move(*slot);
    }
    const Executor executor = socket.get_executor();
    const auto entry =
        connections_.emplace(connections_.end(), site_, std::move(socket), peer, std::move(slots));
    asio::co_spawn(executor, entry->serve(), [this, entry](const std::exception_ptr& failure) {
      connections_.erase(entry);
      if (failure) std::rethrow_exception(failure);
    });
  }

  /// One sweep for all connections costs less than setting a timer for each read and write.
  void tick() {
    ticker_.expires_after(200ms);
    ticker_.async_wait([this](error_code cancelled) {
      if (cancelled) return;
      tick();
      const ServerTime now = site_.clock.now();
      for (Connection& connection : connections_) connection.enforce_deadline(now);
      site_.limits.forget_idle(now);
      for (Acceptor* acceptor : std::exchange(resting_, {})) accept(*acceptor);
    });
  }

  Site& site_;
  asio::steady_timer ticker_;
  std::list<Acceptor> acceptors_;
  std::vector<Acceptor*> resting_;
  std::list<Connection> connections_;
  bool is_failing_ = false;
};

Listener::Listener(asio::io_context& context, Site& site, ListeningSockets sockets)
    : state_(std::make_unique<State>(context, site, sockets)) {}

Listener::~Listener() = default;

void Listener::wind_down() { state_->wind_down(); }

bool Listener::has_connections() const { return state_->has_connections(); }

}  // namespace chartd::server
