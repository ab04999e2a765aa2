#pragma once

#include <boost/beast/http/status.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/content.hpp"
#include "common/net/url.hpp"
#include "common/protocol/errors.hpp"
#include "server/runtime/failures.hpp"
#include "server/runtime/work_queues.hpp"

namespace chartd::server {

using HttpStatus = boost::beast::http::status;

struct UpgradedConnection;

struct FileBody {
  Content content;
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
};

/// A handler's answer, or the work that will give it.
struct Response {
  HttpStatus status = HttpStatus::ok;
  NamedValues headers;
  std::string body;
  std::optional<FileBody> file;  ///< sent in place of `body`

  /// If set, it gives the status and the body, in the request's language.
  std::optional<Failure> failure;

  /// If set, the answer is what this returns when run on `queue`. It may refer to the request.
  std::function<Response(const Cancellation&)> continuation;
  Queue queue = Queue::disk;

  /// If set, the answer is what this passes to `resume`: once, from any thread, and soon after the
  /// requester has left. No thread waits meanwhile. It may refer to the request.
  std::function<void(const Requester&, std::function<void(Response)> resume)> deferred;

  /// If set, `body` is only the start. This is run on `queue` for each further piece, once the one
  /// before has been sent, until it gives an empty one. A failure breaks the connection off.
  std::function<Outcome<std::string>()> next_piece;

  /// If set, nothing is sent, and this gets the connection to speak another protocol on it.
  std::function<void(UpgradedConnection)> take_over;

  void add_header(std::string_view name, std::string value) {
    constexpr std::size_t kUsualCount = 8;
    headers.reserve(kUsualCount);
    headers.emplace_back(name, std::move(value));
  }

  Response&& with(std::string_view name, std::string value) && {
    add_header(name, std::move(value));
    return std::move(*this);
  }
};

Response typed_response(std::string content_type, std::string body,
                        HttpStatus status = HttpStatus::ok);
/// Adds the final line break, so that a terminal's prompt starts on a line of its own.
Response json_response(std::string json, HttpStatus status = HttpStatus::ok);
Response no_content_response();
Response error_response(Failure failure);
Response error_response(ErrorCode code, Text message);

/// Turns a response's `failure` into its status, headers and body.
void write_out_failure(Response& response, Language language);

/// Continues a request off the HTTP strand. `work` may take a Cancellation.
template <typename Work>
Response on(Queue queue, Work work) {
  Response response{.queue = queue};
  if constexpr (std::is_invocable_v<Work>) {
    response.continuation = [work = std::move(work)](const Cancellation&) { return work(); };
  } else {
    response.continuation = std::move(work);
  }
  return response;
}

}  // namespace chartd::server
