#include "server/runtime/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"

namespace chartd::server {
namespace {

bool writes_json = false;

/// In JSON, the pattern gives the braces, the time and the level, and a message the other members.
std::string members_of(const Json& object) {
  const std::string text = dump(object);
  return text.substr(1, text.size() - 2);
}

void write(spdlog::level::level_enum level, std::string_view text) {
  if (!spdlog::should_log(level)) return;
  spdlog::log(level, writes_json ? members_of({{"message", printable(text)}}) : printable(text));
}

}  // namespace

LogSession::LogSession(bool as_json, const std::string& level) {
  writes_json = as_json;
  // A stalled terminal or pipe costs old lines, and never holds up a request.
  const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("chartd");
  if (as_json) {
    logger->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})",
                        spdlog::pattern_time_type::utc);
  } else {
    logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %^%-7l%$ %v");
  }
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(logger);
}

LogSession::~LogSession() { spdlog::shutdown(); }

void log_debug(std::string_view text) { write(spdlog::level::debug, text); }
void log_info(std::string_view text) { write(spdlog::level::info, text); }
void log_warning(std::string_view text) { write(spdlog::level::warn, text); }
void log_error(std::string_view text) { write(spdlog::level::err, text); }

void log_request(const RequestLog& request) {
  const double milliseconds = static_cast<double>(request.duration.count()) / 1000;
  if (!writes_json) {
    return log_info(fmt::format("{} {} {} {} {} B {:.1f} ms", request.client, request.method,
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
