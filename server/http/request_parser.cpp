#include "server/http/request_parser.hpp"

#include <boost/beast/http/basic_parser.hpp>
#include <fmt/core.h>

#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

namespace http = boost::beast::http;
using boost::beast::error_code;
using BeastText = boost::beast::string_view;

constexpr std::uint32_t kMaxHeaderBytes = 16 * 1024;
constexpr std::size_t kUsualHeaderCount = 12;

}  // namespace

/// Beast's own message types would copy each field and each byte of the body once more.
class RequestParser::Parser final : public http::basic_parser<true> {
 public:
  explicit Parser(Request& request) : request_(request) {
    header_limit(kMaxHeaderBytes);
    body_limit(std::numeric_limits<std::uint64_t>::max());
    request.headers.reserve(kUsualHeaderCount);
  }

  const BodySink* sink = nullptr;

 private:
  void on_request_impl(http::verb, BeastText method, BeastText target, int,
                       error_code& error) override {
    request_.method = method;
    request_.raw_target = target;
    auto parsed = chartd::parse_target(target);
    if (parsed) {
      request_.target = std::move(*parsed);
    } else {
      error = http::error::bad_target;
    }
  }

  void on_field_impl(http::field, BeastText given_name, BeastText value, error_code&) override {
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

  std::size_t on_body_impl(BeastText bytes, error_code&) override {
    (*sink)(bytes);
    return bytes.size();
  }
  std::size_t on_chunk_body_impl(std::uint64_t, BeastText bytes, error_code& error) override {
    return on_body_impl(bytes, error);
  }

  void on_response_impl(int, BeastText, int, error_code&) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>&, error_code&) override {}
  void on_chunk_header_impl(std::uint64_t, BeastText, error_code&) override {}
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

}  // namespace chartd::server
