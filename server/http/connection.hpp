#pragma once

#include <utility>
// Boost 1.81's coroutine header needs <utility> first.
#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>

#include "server/http/site.hpp"

namespace chartd::server {

/// A concrete executor saves a type-erased copy in each operation.
using Executor = boost::asio::io_context::executor_type;
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Executor>;
template <typename Value = void>
using Task = boost::asio::awaitable<Value, Executor>;

/// One HTTP connection, on the HTTP thread.
class Connection {
 public:
  Connection(Site& site, Socket socket, Address peer, ConnectionSlots slots);

  /// Answers requests until the connection ends.
  Task<> serve();

  /// Ends the wait for a peer that has stalled.
  void enforce_deadline(ServerTime now);
  /// Closes now if no request is under way, and otherwise after its answer.
  void wind_down();

 private:
  /// Each returns false when the connection is over.
  Task<bool> serve_request();
  Task<bool> receive(std::size_t capacity);
  bool send_what_fits(std::string_view& bytes, int flags);
  Task<bool> send(std::string_view bytes, int flags = 0);
  Task<bool> send_file(FileBody& body);

  Task<Result<>> read_header(RequestParser& parser);
  Task<Result<>> read_body(RequestParser& parser, const Route& route, Request& request);
  Task<Response> run_continuation(const Response& pending);
  Task<> discard_input();

  Result<> parse_buffered(RequestParser& parser, const RequestParser::BodySink& sink = {});
  ApiError interruption() const;
  void allow(double seconds);
  void record(const Request& request, const Route* route, int status, std::uint64_t bytes,
              ServerTime began);

  Site& site_;
  Socket socket_;
  Address peer_;
  ConnectionSlots slots_;
  boost::beast::flat_buffer buffer_;
  ServerTime deadline_ = ServerTime::max();
  bool has_timed_out_ = false;
  bool is_idle_ = true;
  bool is_winding_down_ = false;
};

}  // namespace chartd::server
