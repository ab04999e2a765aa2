#include "server/http/response.hpp"

#include "common/base/json_fields.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {

Response typed_response(std::string content_type, std::string body, int status) {
  Response response{.status = status, .body = std::move(body)};
  response.add_header("Content-Type", std::move(content_type));
  return response;
}

Response json_response(std::string json, int status) {
  if (!json.ends_with('\n')) json += '\n';
  Response response = typed_response("application/json", std::move(json), status);
  response.add_header("Cache-Control", "no-store");
  return response;
}

Response error_response(const ApiError& error) {
  Response response = json_response(
      dump({{"error", {{"code", error.code}, {"message", error.message}}}}), error.status);
  if (error.status == 401) return std::move(response).with("WWW-Authenticate", "Bearer");
  if (error.status == 429 || error.status == 503)
    return std::move(response).with("Retry-After", "1");
  return response;
}

ApiError internal_error(const std::exception& exception) {
  log_error(exception.what());
  const auto* system = dynamic_cast<const std::system_error*>(&exception);
  const int code = system != nullptr ? system->code().value() : 0;
  if (code == ENOSPC || code == EDQUOT || code == EFBIG) {
    return {507, "disk-full", "The server's disk is full. Free some space, or remove old charts."};
  }
  if (code == EMFILE || code == ENFILE || dynamic_cast<const std::bad_alloc*>(&exception)) {
    return {503, "server-busy", "The server is out of open files or memory. Try again shortly."};
  }
  return {500, "internal-error", "The server failed; its log says why."};
}

}  // namespace chartd::server
