#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

#include "common/base/user_error.hpp"
#include "common/net/url.hpp"
#include "common/os/file.hpp"

namespace chartd {

/// The server could not be reached, stalled, or cut its reply short.
struct NetworkError : UserError {
  using UserError::UserError;
};

/// `total` is 0 where it is not known.
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

struct HttpCall {
  std::string method = "GET";
  std::string target;  ///< an escaped path and query; empty for the URL's own
  NamedValues headers;
  std::string body;
  const os::File* file = nullptr;  ///< sent in place of `body`

  /// If set, it gets the body of a 200 reply as that arrives. It may throw.
  std::function<void(std::string_view)> sink;
  Progress progress;  ///< of the file, or of the sink's bytes

  /// How long the server may do nothing. It covers a validation and the queue before it.
  std::chrono::milliseconds timeout = std::chrono::minutes(5);
  std::stop_token stop;
  /// Fewer bytes of the reply's body than this, within `timeout`, count as doing nothing.
  std::uint64_t least_bytes_per_timeout = 0;
};

struct HttpReply {
  int status = 0;
  NamedValues headers;  ///< names in lower case
  std::string body;

  /// Empty if absent.
  std::string header(std::string_view name) const;
};

/// One blocking request on a connection of its own. Throws NetworkError, also after a stop.
HttpReply http_call(const WebUrl& url, const HttpCall& call);

}  // namespace chartd
