#pragma once

// Boost 1.81's coroutine header needs <utility> first.
// clang-format off
#include <utility>
// clang-format on
#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>

#include <functional>

#include "common/time/instants.hpp"

namespace chartd::server {

using Strand = boost::asio::strand<boost::asio::io_context::executor_type>;
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Strand>;
using Acceptor = boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Strand>;

/// A coroutine on the HTTP strand. g++ 12 destroys a temporary inside a co_await expression twice,
/// so keep to named locals there.
template <typename Value = void>
using Task = boost::asio::awaitable<Value, Strand>;
inline constexpr boost::asio::use_awaitable_t<Strand> kAwait;

/// All sockets live in one io_context, because on Windows a socket cannot leave its own. It has
/// two strands and two threads. A strand takes one thread at most, so however long HTTP keeps
/// one busy, the other is free for the rooms and their pings.
class Network {
 public:
  /// Returns after stop(). What a handler throws is logged.
  void run();
  /// Safe on any thread.
  void stop() { context_.stop(); }

  boost::asio::io_context& context() { return context_; }
  const Strand& http_strand() const { return http_; }
  const Strand& rooms_strand() const { return rooms_; }

 private:
  static constexpr int kThreadCount = 2;

  boost::asio::io_context context_{kThreadCount};
  Strand http_{context_.get_executor()};
  Strand rooms_{context_.get_executor()};
};

/// Runs the context until it is stopped, and logs what its handlers throw.
void run_logging_failures(boost::asio::io_context& context);

/// Calls `work` on the strand at each interval, until the network stops.
void repeat(const Strand& strand, Micros interval, std::function<void()> work);

}  // namespace chartd::server
