#include "server/runtime/failures.hpp"

#include <new>
#include <system_error>

#include "common/base/stop.hpp"
#include "common/os/file_error.hpp"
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

Failure queue_full_failure(Queue queue) {
  if (queue == Queue::validation) {
    return {.code = ErrorCode::queue_full,
            .message = {
                "Too many validations are waiting (the setting max_queued_validations). Try again.",
                "等待校验的谱面过多（设置项 max_queued_validations）。请重试。"}};
  }
  return {.code = ErrorCode::queue_full,
          .message = {"Too many requests of this kind are waiting. Let some finish, and try again.",
                      "等待处理的同类请求过多。请稍后再试。"}};
}

Failure requester_left_failure() {
  return {.code = ErrorCode::request_cut_short,
          .message = {"The connection was closed before the answer was ready. Keep it open in both "
                      "directions.",
                      "应答准备好之前连接就被关闭了。请保持连接双向打开。"}};
}

}  // namespace chartd::server
