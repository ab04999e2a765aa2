#pragma once

#include <stdexcept>
#include <string>

namespace chartd::client {

/// A server, and what it takes to get in.
struct Endpoint {
  /// A guest code may come with it, as in the QR code: "http://192.168.1.20:8080/?code=1234".
  std::string url = "http://127.0.0.1:8080";
  std::string token;  ///< the host's; empty for a guest
  /// Of the server's messages and of each Error: "en" or "zh". Empty means English.
  std::string language{};
};

/// What the client library throws. what() says what to do.
class Error : public std::runtime_error {
 public:
  Error(int status, std::string code, const std::string& message)
      : std::runtime_error(message), status_(status), code_(std::move(code)) {}

  /// The HTTP status, or 0 if the server gave none.
  int status() const { return status_; }
  /// The server's error code, or one of "bad-url", "unreachable" and "bad-reply".
  const std::string& code() const { return code_; }

 private:
  int status_;
  std::string code_;
};

}  // namespace chartd::client
