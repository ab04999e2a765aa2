#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "client/lib/endpoint.hpp"

namespace boost::asio {
class io_context;
}

namespace chartd::client {

/// One try at a WebSocket. For its context's thread alone.
class WebSocket {
 public:
  /// After `on_end`, leave() or drop(), none of them is called again.
  struct Events {
    std::function<void()> on_open;
    std::function<void(std::string_view text)> on_message;
    std::function<void(const Error& reason)> on_end;
  };

  static std::shared_ptr<WebSocket> open(boost::asio::io_context& context, const Endpoint& endpoint,
                                         const std::string& path, Events events);
  virtual ~WebSocket() = default;

  virtual void send(std::string text) = 0;
  /// Says goodbye after what is queued, and calls `done` when that is over.
  virtual void leave(std::function<void()> done) = 0;
  virtual void drop() = 0;
};

}  // namespace chartd::client
