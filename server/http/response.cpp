#include "server/http/response.hpp"

#include "common/base/json_fields.hpp"

namespace chartd::server {

Response typed_response(std::string content_type, std::string body, HttpStatus status) {
  Response response{.status = status, .body = std::move(body)};
  response.add_header("Content-Type", std::move(content_type));
  return response;
}

Response json_response(std::string json, HttpStatus status) {
  if (!json.ends_with('\n')) json += '\n';
  Response response = typed_response("application/json", std::move(json), status);
  response.add_header("Cache-Control", "no-store");
  return response;
}

Response no_content_response() { return {.status = HttpStatus::no_content}; }

Response error_response(Failure failure) { return {.failure = std::move(failure)}; }

Response error_response(ErrorCode code, Text message) {
  return error_response({.code = code, .message = std::move(message)});
}

void write_out_failure(Response& response, Language language) {
  if (!response.failure) return;
  const ApiError error = to_api_error(*response.failure, language);
  response.status = static_cast<HttpStatus>(error.status);
  response.body = dump({{"error", {{"code", error.code}, {"message", error.message}}}}) + "\n";
  response.add_header("Content-Type", "application/json");
  response.add_header("Cache-Control", "no-store");
  if (response.status == HttpStatus::unauthorized) {
    response.add_header("WWW-Authenticate", "Bearer");
  }
  if (response.status == HttpStatus::too_many_requests ||
      response.status == HttpStatus::service_unavailable) {
    response.add_header("Retry-After", "1");
  }
}

}  // namespace chartd::server
