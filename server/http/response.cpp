#include "server/http/response.hpp"

#include <new>
#include <system_error>

#include "common/base/json_fields.hpp"
#include "common/base/stop.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

Failure stop_failure(const Cancellation& cancellation) {
  if (cancellation.timeout.stop_requested()) {
    return {.code = ErrorCode::chart_past_limit,
            .message = {"Reading the chart took too long (the setting validation_timeout_seconds).",
                        "读取谱面耗时过长（设置项 validation_timeout_seconds）。"}};
  }
  return {.code = ErrorCode::server_stopping,
          .message = {"The server is stopping. Try again once it is back.",
                      "服务器正在关闭。请在它重新启动后再试。"}};
}

}  // namespace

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

Failure failure_of(const std::exception& exception, const Cancellation& cancellation) {
  if (dynamic_cast<const Stopped*>(&exception) != nullptr) return stop_failure(cancellation);
  log_exception(exception);
  const auto* system = dynamic_cast<const std::system_error*>(&exception);
  const std::error_code cause = system != nullptr ? system->code() : std::error_code();
  if (os::is_out_of_space(cause)) {
    return {.code = ErrorCode::disk_full,
            .message = {"The server's disk is full. Free some space, or remove old charts.",
                        "服务器的磁盘已满。请腾出空间，或删除旧谱面。"}};
  }
  if (cause == std::errc::too_many_files_open ||
      cause == std::errc::too_many_files_open_in_system ||
      dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
    return {.code = ErrorCode::server_busy,
            .message = {"The server is out of open files or memory. Try again shortly.",
                        "服务器打开的文件过多或内存不足。请稍后再试。"}};
  }
  return {
      .code = ErrorCode::internal_error,
      .message = {"The server failed; its log says why.", "服务器出错了；原因见它的窗口或日志。"}};
}

}  // namespace chartd::server
