#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "common/base/language.hpp"
#include "common/time/instants.hpp"

// The log goes to standard error from a thread of its own. Any text is safe to pass.

namespace chartd::server {

/// Logs in the given way while it lives, and writes out what is left when it ends.
class LogSession {
 public:
  struct Options {
    bool as_json = false;
    std::string level;
    Language language = Language::english;
  };

  explicit LogSession(const Options& options);
  ~LogSession();
  LogSession(const LogSession&) = delete;
  LogSession& operator=(const LogSession&) = delete;
};

void log_debug(const Text& text);
void log_info(const Text& text);
void log_warning(const Text& text);
void log_error(const Text& text);
void log_exception(const std::exception& failure);

void log_refused_upload(std::string_view client, const Text& reason);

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
