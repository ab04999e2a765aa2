#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/base/json_fields.hpp"
#include "common/net/http_client.hpp"
#include "tests/harness/descriptor.hpp"

namespace chartd::test {

/// A blocking connection on loopback, for what a well-behaved client would never send.
class RawSocket {
 public:
  /// A small `receive_buffer` makes the sender feel at once that nobody reads.
  explicit RawSocket(int port, int receive_buffer = 0);
  explicit RawSocket(Descriptor connected);

  int descriptor() const { return descriptor_.get(); }

  /// False once the peer has gone.
  bool send(std::string_view bytes);
  void finish_sending();

  /// Each gives less only if the connection ends first, and throws after a minute of silence.
  std::string read(std::size_t count);
  std::string read_through(std::string_view ending);
  HttpReply read_head();
  HttpReply read_reply();

  /// Makes this a room's WebSocket, if the status that it returns is 101.
  HttpReply upgrade(const std::string& target = "/api/v1/rooms/main/ws",
                    const std::string& more_headers = {});
  bool send_message(std::string_view text);
  /// The next message of this type, or null once the connection is closed.
  Json next_message(std::string_view type);
  /// Of the close frame, if one has been read.
  int close_code() const { return close_code_; }

 private:
  bool receive();

  Descriptor descriptor_;
  std::string received_;
  int close_code_ = 0;
};

/// Listens on a free port of loopback.
class ListeningSocket {
 public:
  ListeningSocket();

  int port() const { return port_; }
  int descriptor() const { return descriptor_.get(); }
  /// Waits up to 20 ms for a connection.
  std::optional<RawSocket> accept() const;

 private:
  Descriptor descriptor_;
  int port_ = 0;
};

}  // namespace chartd::test
