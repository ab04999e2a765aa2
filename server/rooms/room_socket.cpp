#include "server/rooms/room_socket.hpp"

#include <utility>
// Boost 1.81's coroutine header needs <utility> first.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace chartd::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;
using namespace std::chrono_literals;

using TcpSocket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

/// Left to itself the kernel queues megabytes of stale messages for a client that does not read.
constexpr int kSendBufferBytes = 64 * 1024;

class RoomSocket final : public Peer, public std::enable_shared_from_this<RoomSocket> {
 public:
  RoomSocket(TcpSocket socket, ConnectionSlots slots, const ServerClock& clock,
             const RoomLimits& limits)
      : stream_(std::move(socket)), slots_(std::move(slots)), clock_(clock) {
    stream_.set_option(websocket::stream_base::timeout{5s, 30s, true});
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.erase(http::field::server); }));
    stream_.read_message_max(limits.max_message_bytes);
    stream_.auto_fragment(false);
  }

  void accept(const Request& request, RoomHub& hub, const std::string& room) {
    http::request<http::empty_body> upgrade(http::verb::get, "/", 11);
    for (const auto& [name, value] : request.headers) upgrade.set(name, value);
    stream_.async_accept(upgrade, [self = shared_from_this(), &hub, room,
                                   is_host = request.is_host](error_code error) {
      if (!error) self->join(hub.find(room), is_host);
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

 private:
  void join(const Result<std::shared_ptr<RoomChannel>>& channel, bool is_host) {
    if (!channel) {
      send(outgoing(channel.error()));
      return close(CloseCode::going_away);
    }
    channel_ = *channel;
    channel_->attach(*this, is_host, clock_.now());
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
    if (close_code_ && now - closed_at_ > 1s) drop();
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
    stream_.next_layer().close(ignored);
  }

  websocket::stream<TcpSocket, false> stream_;
  ConnectionSlots slots_;
  const ServerClock& clock_;
  std::shared_ptr<RoomChannel> channel_;
  boost::beast::flat_buffer buffer_;
  Outbox outbox_;
  std::optional<CloseCode> close_code_;
  ServerTime closed_at_{};
  bool is_writing_ = false;
};

}  // namespace

void serve_room_socket(asio::io_context& context, SocketHandover handover, RoomHub& hub,
                       const ServerClock& clock, const RoomLimits& limits) {
  TcpSocket socket(context.get_executor());
  error_code error;
  // The protocol matters only to calls that are not made here.
  socket.assign(asio::ip::tcp::v6(), handover.socket.release(), error);
  if (error) return;
  socket.set_option(TcpSocket::send_buffer_size(kSendBufferBytes), error);
  std::make_shared<RoomSocket>(std::move(socket), std::move(handover.slots), clock, limits)
      ->accept(handover.request, hub, handover.room);
}

}  // namespace chartd::server
