#include "server/http/beast_messages.hpp"

#include <boost/asio/error.hpp>
#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <limits>

#include "common/base/text.hpp"

namespace chartd::server {
namespace {

namespace http = boost::beast::http;

constexpr std::uint32_t kMaxHeaderKiB = 16;
constexpr std::size_t kUsualHeaderCount = 12;
constexpr std::size_t kUsualReplyHeaderBytes = 512;

void add_request_header(NamedValues& headers, std::string name, std::string_view value) {
  const auto earlier = std::ranges::find(headers, name, &NamedValues::value_type::first);
  if (earlier == headers.end()) {
    headers.emplace_back(std::move(name), value);
  } else {
    earlier->second.append(name == "cookie" ? "; " : ", ").append(value);
  }
}

/// It is formatted once a second. The text is an array, because mingw frees a thread's variables
/// before it runs their destructors.
std::string_view date_header() {
  constexpr std::string_view kExample = "Fri, 25 Dec 2026 12:00:00 GMT";
  thread_local std::time_t made_at = 0;
  thread_local std::array<char, kExample.size()> text{};
  if (const std::time_t now = std::time(nullptr); now != made_at) {
    made_at = now;
    fmt::format_to_n(text.data(), text.size(), "{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(now));
  }
  return {text.data(), text.size()};
}

std::string_view first_line(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; })};
}

}  // namespace

void set_limits(RequestParser& parser) {
  parser.header_limit(kMaxHeaderKiB * 1024);
  parser.body_limit(std::numeric_limits<std::uint64_t>::max());
}

Outcome<> copy_header(const RequestParser& parser, Request& request) {
  const auto& header = parser.get();
  request.method = header.method_string();
  request.raw_target = header.target();
  request.headers.reserve(kUsualHeaderCount);
  for (const auto& field : header) {
    add_request_header(request.headers, lower_case(field.name_string()), field.value());
  }
  std::optional<Target> target = parse_target(request.raw_target);
  if (!target) return tl::unexpected(read_failure(http::error::bad_target));
  request.target = std::move(*target);
  // With another coding the body's end is unknown, and its bytes would pass for a request.
  const auto coding = request.header("transfer-encoding");
  if (coding && lower_case(*coding) != "chunked") {
    return tl::unexpected(read_failure(http::error::bad_transfer_encoding));
  }
  return {};
}

Failure read_failure(boost::system::error_code error) {
  // Beast has no limit for the line before a chunk, but it must fit in the connection's buffer.
  if (error == http::error::header_limit || error == http::error::buffer_overflow) {
    return {.code = ErrorCode::header_too_large,
            .message = say("The request's header is over {} KiB.", "请求头超过了 {} KiB。",
                           kMaxHeaderKiB)};
  }
  const bool is_from_parser =
      error.category() == make_error_code(http::error::bad_target).category();
  if (!is_from_parser || error == http::error::partial_message) {
    return {.code = ErrorCode::request_cut_short,
            .message = {"The request ended before it was whole. Send it again.",
                        "请求没有发完就中断了。请重新发送。"}};
  }
  return {.code = ErrorCode::bad_request,
          .message = say("This is not a valid HTTP/1.1 request ({}). The server speaks plain "
                         "http, not https.",
                         "这不是有效的 HTTP/1.1 请求（{}）。服务器只支持 http，不支持 https。",
                         error.message())};
}

std::string chunk_text(std::string_view bytes) {
  return fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
}

std::string reply_text(const Response& response, ReplyForm form) {
  std::string text;
  text.reserve(kUsualReplyHeaderBytes + response.body.size());
  const auto add_header = [&text](std::string_view name, std::string_view value) {
    text.append(name).append(": ").append(value).append("\r\n");
  };
  text.append("HTTP/1.1 ").append(std::to_string(static_cast<int>(response.status)));
  text.append(" ").append(std::string_view(http::obsolete_reason(response.status))).append("\r\n");
  add_header("Date", date_header());
  for (const auto& [name, value] : response.headers) add_header(name, first_line(value));
  if (response.status != HttpStatus::no_content && response.status != HttpStatus::not_modified) {
    if (form.is_chunked) {
      add_header("Transfer-Encoding", "chunked");
    } else if (!response.next_piece) {
      add_header("Content-Length",
                 std::to_string(response.file ? response.file->length : response.body.size()));
    }
    add_header("X-Content-Type-Options", "nosniff");
  }
  add_header("Connection", form.keeps_alive ? "keep-alive" : "close");
  text.append("\r\n");
  if (!form.has_body) return text;
  if (form.is_chunked) return text.append(chunk_text(response.body));
  text.append(response.body);
  return text;
}

}  // namespace chartd::server
