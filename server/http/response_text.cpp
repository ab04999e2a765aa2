#include "server/http/response_text.hpp"

#include <boost/beast/http/status.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

namespace chartd::server {
namespace {

using namespace std::string_view_literals;

/// The status line and the date. A run of replies mostly shares them.
std::string_view opening_lines(int status) {
  namespace http = boost::beast::http;
  thread_local std::pair<int, std::time_t> made_for;
  thread_local std::string text;
  if (const std::pair wanted(status, std::time(nullptr)); wanted != made_for) {
    made_for = wanted;
    const std::string_view reason = http::obsolete_reason(http::int_to_status(status));
    text = fmt::format("HTTP/1.1 {} {}\r\nDate: {:%a, %d %b %Y %H:%M:%S} GMT\r\n", status, reason,
                       fmt::gmtime(wanted.second));
  }
  return text;
}

std::string_view first_line(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; })};
}

}  // namespace

std::string response_text(const Response& response, ReplyForm form) {
  constexpr std::size_t kUsualHeadBytes = 512;
  const std::string_view body = form.has_body ? std::string_view(response.body) : "";
  std::string text;
  text.reserve(kUsualHeadBytes + body.size());
  text += opening_lines(response.status);
  for (const auto& [name, value] : response.headers) {
    text.append(name).append(": "sv).append(first_line(value)).append("\r\n"sv);
  }
  if (response.status != 204 && response.status != 304) {
    const fmt::format_int length(response.file ? response.file->length : response.body.size());
    text.append("Content-Length: "sv).append(length.data(), length.size());
    text += "\r\nX-Content-Type-Options: nosniff\r\n"sv;
  }
  text += form.keeps_alive ? "Connection: keep-alive\r\n\r\n"sv : "Connection: close\r\n\r\n"sv;
  text += body;
  return text;
}

}  // namespace chartd::server
