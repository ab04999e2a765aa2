#include "server/http/listener.hpp"

#include <boost/asio/co_spawn.hpp>

#include <array>
#include <list>

#include "common/base/user_error.hpp"
#include "server/http/connection.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr Micros kSweepInterval = std::chrono::milliseconds(200);

/// The answer fits in the socket's buffer, so it costs no coroutine and no wait.
void turn_away(Socket& socket, const Failure& reason) {
  constexpr std::size_t kUsualRequestBytes = 4096;
  std::array<char, kUsualRequestBytes> request{};
  error_code ignored;
  socket.read_some(asio::buffer(request), ignored);
  Response response = error_response(reason);
  write_out_failure(response, Language::english);
  const std::string reply = reply_text(response);
  socket.write_some(asio::buffer(reply), ignored);
}

Failure server_full_failure() {
  return {.code = ErrorCode::server_full,
          .message = {"The server is at its limit of connections (the setting max_connections). "
                      "Try again shortly.",
                      "服务器的连接数已达上限（设置项 max_connections）。请稍后再试。"}};
}

}  // namespace

class Listener::State {
 public:
  State(Network& network, Site& site, std::vector<Acceptor> acceptors)
      : network_(network), site_(site), acceptors_(std::move(acceptors)) {
    for (Acceptor& acceptor : acceptors_) accept(acceptor);
    repeat(network.http_strand(), kSweepInterval, [this] { sweep(); });
  }

  void wind_down() {
    for (Acceptor& acceptor : acceptors_) acceptor.close();
    for (Connection& connection : connections_) connection.wind_down();
  }

  bool has_connections() const { return !connections_.empty(); }

 private:
  // A socket keeps its first executor, and any socket may become a room's WebSocket, whose timers
  // run there. So each gets the rooms' strand. HTTP's coroutines always resume on their own.
  void accept(Acceptor& acceptor) {
    acceptor.async_accept(network_.rooms_strand(),
                          [this, &acceptor](error_code error, Socket socket) {
                            if (!acceptor.is_open()) return;
                            if (error) return pause(acceptor, error);
                            is_failing_ = false;
                            accept(acceptor);
                            start_connection(std::move(socket));
                          });
  }

  /// With no open files left, accept fails at once. Trying again before the next sweep would spin.
  void pause(Acceptor& acceptor, error_code error) {
    if (!std::exchange(is_failing_, true)) {
      log_warning(say("Cannot accept: {}", "无法接受连接：{}", describe(error)));
    }
    paused_.push_back(&acceptor);
  }

  void start_connection(Socket socket) {
    error_code error;
    ConnectionEnds ends{.peer = unmapped(socket.remote_endpoint(error).address())};
    if (!error) ends.local = unmapped(socket.local_endpoint(error).address());
    if (!error) socket.non_blocking(true, error);
    if (!error) socket.set_option(tcp::no_delay(true), error);
    if (error) return;
    if (*site_.metrics.connections >= site_.settings.max_connections) {
      return turn_away(socket, server_full_failure());
    }
    ConnectionSlots slots{.server = Slot(site_.metrics.connections)};
    if (!site_.access.is_trusted_peer(ends.peer)) {
      Outcome<Slot> slot = site_.limits.take_silent_connection(ends.peer);
      if (!slot) return turn_away(socket, slot.error());
      slots.address = std::move(*slot);
    }
    const auto connection =
        connections_.emplace(connections_.end(), site_, std::move(socket), ends, std::move(slots));
    asio::co_spawn(network_.http_strand(), connection->serve(),
                   [this, connection](const std::exception_ptr& failure) {
                     connections_.erase(connection);
                     if (failure) std::rethrow_exception(failure);
                   });
  }

  /// One sweep over all connections costs less than setting a timer for each read and write.
  void sweep() {
    const ServerTime now = site_.clock.now();
    for (Connection& connection : connections_) {
      connection.enforce_deadline(now);
      connection.notice_departure();
    }
    site_.limits.forget_idle(now);
    for (Acceptor* acceptor : std::exchange(paused_, {})) accept(*acceptor);
  }

  Network& network_;
  Site& site_;
  std::vector<Acceptor> acceptors_;
  std::vector<Acceptor*> paused_;
  std::list<Connection> connections_;
  bool is_failing_ = false;
};

Listener::Listener(Network& network, Site& site, ListeningSockets sockets)
    : state_(std::make_unique<State>(network, site, std::move(sockets.acceptors))) {}

Listener::~Listener() = default;

void Listener::wind_down() { state_->wind_down(); }

bool Listener::has_connections() const { return state_->has_connections(); }

}  // namespace chartd::server
