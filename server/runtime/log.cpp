#include "server/runtime/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"

namespace chartd::server {
namespace {

/// Set before any other thread starts.
bool writes_json = false;
Language log_language = Language::english;

/// In JSON, the pattern gives the braces, the time and the level, and a message the other members.
std::string members_of(const Json& object) {
  const std::string text = dump(object);
  return text.substr(1, text.size() - 2);
}

void write_line(spdlog::level::level_enum level, std::string_view text) {
  if (!spdlog::should_log(level)) return;
  spdlog::log(level, writes_json ? members_of({{"message", printable(text)}}) : printable(text));
}

}  // namespace

LogSession::LogSession(const Options& options) {
  writes_json = options.as_json;
  log_language = options.language;
  // A stalled terminal or pipe costs old lines, and never holds up a request.
  const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("chartd");
  if (options.as_json) {
    logger->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})",
                        spdlog::pattern_time_type::utc);
  } else {
    logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %^%-7l%$ %v");
  }
  logger->set_level(spdlog::level::from_str(options.level));
  spdlog::set_default_logger(logger);
}

LogSession::~LogSession() { spdlog::shutdown(); }

void log_debug(const Text& text) { write_line(spdlog::level::debug, text.in(log_language)); }
void log_info(const Text& text) { write_line(spdlog::level::info, text.in(log_language)); }
void log_warning(const Text& text) { write_line(spdlog::level::warn, text.in(log_language)); }
void log_error(const Text& text) { write_line(spdlog::level::err, text.in(log_language)); }
void log_exception(const std::exception& failure) { log_error(describe(failure)); }

void log_refused_upload(std::string_view client, const Text& reason) {
  log_warning(say("Refused an upload from {}. {}", "已拒绝来自 {} 的上传。{}", client, reason));
}

void log_request(const RequestLog& request) {
  const double milliseconds = std::chrono::duration<double, std::milli>(request.duration).count();
  if (!writes_json) {
    return write_line(spdlog::level::info,
                      fmt::format("{} {} {} {} {} B {:.1f} ms", request.client, request.method,
                                  request.path, request.status, request.bytes, milliseconds));
  }
  spdlog::info(members_of({{"message", "request"},
                           {"client", request.client},
                           {"method", request.method},
                           {"path", printable(request.path)},
                           {"status", request.status},
                           {"bytes", request.bytes},
                           {"duration_ms", milliseconds}}));
}

}  // namespace chartd::server
