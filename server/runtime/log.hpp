#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/time/instants.hpp"

// The log goes to standard error from a thread of its own. Any text is safe to pass.

namespace chartd::server {

/// Logs in the given way while it lives, and writes out what is left when it ends.
class LogSession {
 public:
  LogSession(bool as_json, const std::string& level);
  ~LogSession();
  LogSession(const LogSession&) = delete;
  LogSession& operator=(const LogSession&) = delete;
};

void log_debug(std::string_view text);
void log_info(std::string_view text);
void log_warning(std::string_view text);
void log_error(std::string_view text);

struct RequestLog {
  std::string_view client;
  std::string_view method;
  std::string_view path;  ///< without the query
  int status = 0;
  std::uint64_t bytes = 0;
  Micros duration{};
};

void log_request(const RequestLog& request);

}  // namespace chartd::server
