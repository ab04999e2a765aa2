#include "server/rooms/room_socket.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace chartd::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;
using namespace std::chrono_literals;

/// Left to itself the kernel queues megabytes of stale messages for a client that does not read.
constexpr int kSendBufferBytes = 64 * 1024;
constexpr int kHttp11 = 11;
constexpr Micros kHandshakeTimeout = 5s;
constexpr Micros kIdleTimeout = 30s;
/// How long a client that was told to go may still send.
constexpr Micros kCloseTimeout = 1s;

class RoomSocket final : public Peer, public std::enable_shared_from_this<RoomSocket> {
 public:
  RoomSocket(UpgradedConnection& connection, const RoomService& service)
      : stream_(std::move(connection.socket)),
        slots_(std::move(connection.slots)),
        language_(connection.request.language()),
        service_(service),
        clock_(service.clock) {
    error_code ignored;
    stream_.next_layer().set_option(Socket::send_buffer_size(kSendBufferBytes), ignored);
    stream_.set_option(websocket::stream_base::timeout{.handshake_timeout = kHandshakeTimeout,
                                                       .idle_timeout = kIdleTimeout,
                                                       .keep_alive_pings = true});
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.erase(http::field::server); }));
    stream_.read_message_max(service.limits.max_message_bytes);
    stream_.auto_fragment(false);
  }

  void accept(const Request& request, const RoomEntry& entry) {
    http::request<http::empty_body> upgrade(http::verb::get, "/", kHttp11);
    for (const auto& [name, value] : request.headers) upgrade.set(name, value);
    stream_.async_accept(upgrade, [self = shared_from_this(), entry](error_code error) {
      if (!error) self->join(entry);
    });
  }

  void send(Outgoing message) override {
    if (close_code_) return;
    if (!outbox_.push(std::move(message))) return drop();
    write_next();
  }

  void close(CloseCode code) override {
    if (close_code_) return;
    close_code_ = code;
    closed_at_ = clock_.now();
    write_next();
  }

  Language language() const override { return language_; }

 private:
  void join(const RoomEntry& entry) {
    const auto channel = service_.hub.find(entry.room);
    if (!channel) {
      send_failure(channel.error());
      return close(CloseCode::going_away);
    }
    channel_ = *channel;
    channel_->attach(*this, entry.is_host, clock_.now());
    if (entry.is_desk) service_.desks.subscribe(weak_from_this());
    stream_.control_callback([this](websocket::frame_type, boost::beast::string_view payload) {
      if (!close_code_ && !channel_->charge(*this, payload.size(), clock_.now())) drop();
    });
    read_next();
  }

  void read_next() {
    stream_.async_read(buffer_, [self = shared_from_this()](error_code error, std::size_t) {
      self->on_read(error);
    });
  }

  void on_read(error_code error) {
    const ServerTime now = clock_.now();
    if (error) {
      const bool has_left = error == websocket::error::closed &&
                            stream_.reason().code == websocket::close_code::normal;
      channel_->detach(*this, has_left, now);
      return drop();
    }
    // A client that was told to go, but does not read, must not keep its place by sending on.
    if (close_code_ && now - closed_at_ > kCloseTimeout) drop();
    channel_->receive(*this, {static_cast<const char*>(buffer_.data().data()), buffer_.size()},
                      now);
    buffer_.clear();
    read_next();
  }

  void write_next() {
    if (is_writing_ || (outbox_.empty() && !close_code_)) return;
    is_writing_ = true;
    if (outbox_.empty()) {
      return stream_.async_close(static_cast<websocket::close_code>(*close_code_),
                                 [self = shared_from_this()](error_code) { self->drop(); });
    }
    const auto text = outbox_.pop(clock_.now());
    stream_.async_write(asio::buffer(*text),
                        [self = shared_from_this(), text](error_code error, std::size_t) {
                          if (error) return self->drop();
                          self->is_writing_ = false;
                          self->write_next();
                        });
  }

  /// The read that is pending fails, and takes this peer out of its room.
  void drop() {
    close_code_ = CloseCode::policy;
    is_writing_ = true;
    error_code ignored;
    // Wine keeps a closed socket open for as long as a write is pending.
    stream_.next_layer().cancel(ignored);
    stream_.next_layer().close(ignored);
  }

  websocket::stream<Socket, false> stream_;
  ConnectionSlots slots_;
  Language language_;
  RoomService service_;
  const ServerClock& clock_;
  std::shared_ptr<RoomChannel> channel_;
  boost::beast::flat_buffer buffer_;
  Outbox outbox_;
  std::optional<CloseCode> close_code_;
  ServerTime closed_at_{};
  bool is_writing_ = false;
};

}  // namespace

void serve_room_socket(UpgradedConnection connection, const RoomEntry& entry,
                       const RoomService& service) {
  std::make_shared<RoomSocket>(connection, service)->accept(connection.request, entry);
}

}  // namespace chartd::server
