#include "client/lib/websocket.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <deque>

#include "client/lib/requests.hpp"
#include "common/base/user_error.hpp"

namespace chartd::client {
namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using boost::system::error_code;

class BeastSocket final : public WebSocket, public std::enable_shared_from_this<BeastSocket> {
  /// A completion handler that goes on with `next`, unless the connection has failed or is over.
  template <typename Next>
  auto step(Next next) {
    return [self = shared_from_this(), next = std::move(next)](error_code error,
                                                               const auto&... results) -> void {
      if (error) self->end(unreachable_error(self->endpoint_, describe(std::error_code(error))));
      if (!self->is_over_) next(results...);
    };
  }

 public:
  BeastSocket(asio::io_context& context, Endpoint endpoint, Events events)
      : resolver_(context),
        stream_(context),
        endpoint_(std::move(endpoint)),
        url_(url_of(endpoint_)),
        events_(std::move(events)) {}

  void connect(const std::string& path) {
    NamedValues query;
    if (!endpoint_.language.empty()) query.emplace_back("lang", endpoint_.language);
    const std::string target = target_of(url_, path, query);
    stream_.set_option(websocket::stream_base::decorator(
        [token = endpoint_.token](websocket::request_type& request) {
          if (!token.empty()) request.set("Authorization", "Bearer " + token);
        }));
    resolver_.async_resolve(url_.host, url_.port, step([this, target](const auto& addresses) {
                              asio::async_connect(stream_.next_layer(), addresses,
                                                  step([this, target](const tcp::endpoint&) {
                                                    start_handshake(target);
                                                  }));
                            }));
  }

  void send(std::string text) override {
    queue_.push_back(std::move(text));
    if (queue_.size() == 1) write_next();
  }

  void leave(std::function<void()> done) override {
    events_ = Events{.on_message = [](std::string_view) {},
                     .on_end = [done = std::move(done)](const Error&) { done(); }};
    if (!stream_.is_open()) return end_after_leaving();
    is_leaving_ = true;
    if (queue_.empty()) write_next();
  }

  void drop() override {
    is_over_ = true;
    error_code ignored;
    resolver_.cancel();
    stream_.next_layer().close(ignored);
  }

 private:
  void end(const Error& reason) {
    if (is_over_) return;
    drop();
    events_.on_end(reason);
  }

  void end_after_leaving() {
    end(unreachable_error(endpoint_, {"the connection was closed", "连接已关闭"}));
  }

  void start_handshake(const std::string& target) {
    error_code ignored;
    stream_.next_layer().set_option(tcp::no_delay(true), ignored);
    stream_.async_handshake(
        answer_, url_.authority(), target, [self = shared_from_this()](error_code error) {
          if (error == websocket::error::upgrade_declined) {
            self->end(error_in(self->endpoint_, static_cast<int>(self->answer_.result_int()),
                               self->answer_.body()));
          }
          self->step([&self] {
            self->read_next();
            self->events_.on_open();
          })(error);
        });
  }

  void read_next() {
    stream_.async_read(
        buffer_, step([this](std::size_t) {
          events_.on_message({static_cast<const char*>(buffer_.data().data()), buffer_.size()});
          buffer_.clear();
          read_next();
        }));
  }

  void write_next() {
    if (!queue_.empty()) {
      stream_.async_write(asio::buffer(queue_.front()), step([this](std::size_t) {
                            queue_.pop_front();
                            write_next();
                          }));
    } else if (is_leaving_) {
      stream_.async_close(websocket::close_code::normal, step([this] { end_after_leaving(); }));
    }
  }

  tcp::resolver resolver_;
  websocket::stream<tcp::socket, false> stream_;
  Endpoint endpoint_;
  WebUrl url_;
  Events events_;
  websocket::response_type answer_;
  boost::beast::flat_buffer buffer_;
  std::deque<std::string> queue_;  ///< the front is being written
  bool is_leaving_ = false;
  bool is_over_ = false;
};

}  // namespace

std::shared_ptr<WebSocket> WebSocket::open(asio::io_context& context, const Endpoint& endpoint,
                                           const std::string& path, Events events) {
  auto socket = std::make_shared<BeastSocket>(context, endpoint, std::move(events));
  socket->connect(path);
  return socket;
}

}  // namespace chartd::client
