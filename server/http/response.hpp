#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "common/net/url.hpp"
#include "common/protocol/api_error.hpp"
#include "common/system/files.hpp"
#include "server/runtime/scheduler.hpp"

namespace chartd::server {

struct FileBody {
  OpenFile file;
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
};

/// A handler's answer, or the work that will give it.
struct Response {
  int status = 200;
  NamedValues headers;
  std::string body;
  std::optional<FileBody> file;  ///< sent in place of `body`

  /// If set, the answer is what this returns when run on `lane`. It may refer to the request.
  std::function<Response(const std::stop_token&)> continuation;
  Lane lane = Lane::disk;

  /// If set, the connection becomes a WebSocket of this room.
  std::optional<std::string> joins_room;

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

Response typed_response(std::string content_type, std::string body, int status = 200);
/// Adds the final line break, so that a terminal's prompt starts on a line of its own.
Response json_response(std::string json, int status = 200);
Response error_response(const ApiError& error);

/// 507 for a full disk, 503 when out of descriptors or memory, else 500. Logs the cause.
ApiError internal_error(const std::exception& exception);

/// Continues a request off the HTTP thread. `work` may take a std::stop_token, which is stopped
/// when its time is up.
template <typename Work>
Response on(Lane lane, Work work) {
  Response response{.lane = lane};
  if constexpr (std::is_invocable_v<Work>) {
    response.continuation = [work](const std::stop_token&) { return work(); };
  } else {
    response.continuation = std::move(work);
  }
  return response;
}

}  // namespace chartd::server
