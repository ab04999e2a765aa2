#include "server/http/request_parser.hpp"

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>
#include <fmt/chrono.h>

#include <ctime>

#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

namespace http = boost::beast::http;
using boost::beast::error_code;
using Text = boost::beast::string_view;

constexpr std::uint32_t kMaxHeaderBytes = 16 * 1024;

std::string_view http_date() {
  thread_local std::time_t second = 0;
  thread_local std::string text;
  if (const std::time_t now = std::time(nullptr); now != second) {
    second = now;
    text = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(now));
  }
  return text;
}

}  // namespace

/// Beast's own message types would copy each field and each byte of the body once more.
class RequestParser::Parser final : public http::basic_parser<true> {
 public:
  explicit Parser(Request& request) : request_(request) {
    header_limit(kMaxHeaderBytes);
    body_limit(std::numeric_limits<std::uint64_t>::max());
  }

  const BodySink* sink = nullptr;

 private:
  void on_request_impl(http::verb, Text method, Text target, int, error_code& error) override {
    request_.method = method;
    request_.raw_target = target;
    auto parsed = chartd::parse_target(target);
    if (parsed) {
      request_.target = std::move(*parsed);
    } else {
      error = http::error::bad_target;
    }
  }

  void on_field_impl(http::field, Text given_name, Text value, error_code&) override {
    std::string name = lower_case(given_name);
    auto& headers = request_.headers;
    const auto earlier = std::ranges::find(headers, name, &NamedValues::value_type::first);
    if (earlier == headers.end()) {
      headers.emplace_back(std::move(name), value);
    } else {
      earlier->second.append(name == "cookie" ? "; " : ", ").append(value);
    }
  }

  // With another coding the body's end is unknown, and its bytes would pass for a request.
  void on_header_impl(error_code& error) override {
    const auto coding = request_.header("transfer-encoding");
    if (coding && lower_case(*coding) != "chunked") error = http::error::bad_transfer_encoding;
  }

  std::size_t on_body_impl(Text bytes, error_code&) override {
    (*sink)(bytes);
    return bytes.size();
  }
  std::size_t on_chunk_body_impl(std::uint64_t, Text bytes, error_code& error) override {
    return on_body_impl(bytes, error);
  }

  void on_response_impl(int, Text, int, error_code&) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>&, error_code&) override {}
  void on_chunk_header_impl(std::uint64_t, Text, error_code&) override {}
  void on_finish_impl(error_code&) override {}

  Request& request_;
};

RequestParser::RequestParser(Request& request) : parser_(std::make_unique<Parser>(request)) {}

RequestParser::~RequestParser() = default;

Result<std::size_t> RequestParser::put(std::string_view bytes, const BodySink& sink) {
  if (bytes.empty()) return 0;
  error_code error;
  parser_->sink = &sink;
  const std::size_t used = parser_->put(boost::asio::buffer(bytes), error);
  // Beast puts no limit on the line before a chunk, or on the fields after the last.
  const bool is_overlong = error == http::error::need_more && bytes.size() - used > kMaxHeaderBytes;
  if (error == http::error::header_limit || is_overlong) {
    return refuse(431, "header-too-large", "The request's header is over 16 KiB.");
  }
  if (!error || error == http::error::need_more) return used;
  return refuse(400, "bad-request",
                fmt::format("This is not a valid HTTP/1.1 request ({}). The server speaks plain "
                            "http, not https.",
                            error.message()));
}

bool RequestParser::has_header() const { return parser_->is_header_done(); }

bool RequestParser::is_done() const { return parser_->is_done(); }

bool RequestParser::keeps_alive() const { return parser_->keep_alive(); }

std::optional<std::uint64_t> RequestParser::content_length() const {
  const auto length = parser_->content_length();
  return length ? std::optional(*length) : std::nullopt;
}

std::string response_head(const Response& response, bool keep_alive) {
  std::string head;
  head.reserve(512);
  head.append("HTTP/1.1 ").append(std::to_string(response.status)).append(" ");
  head.append(http::obsolete_reason(http::int_to_status(response.status)));
  const auto add = [&head](std::string_view name, std::string_view value) {
    head.append("\r\n").append(name).append(": ");
    const auto end = std::ranges::find_if(value, [](char c) { return c == '\r' || c == '\n'; });
    head.append(value.data(), end - value.begin());
  };
  add("Date", http_date());
  for (const auto& [name, value] : response.headers) add(name, value);
  if (response.status != 204 && response.status != 304) {
    add("Content-Length",
        std::to_string(response.file ? response.file->length : response.body.size()));
    add("X-Content-Type-Options", "nosniff");
  }
  add("Connection", keep_alive ? "keep-alive" : "close");
  return head.append("\r\n\r\n");
}

}  // namespace chartd::server
