#include "common/net/http_client.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include <algorithm>
#include <limits>
#include <optional>

#include "common/base/text.hpp"

namespace chartd {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kChunkBytes = std::size_t{256} * 1024;
constexpr std::uint64_t kLargestKeptBody = std::uint64_t{2} << 30;
constexpr std::chrono::milliseconds kConnectTimeout = std::chrono::seconds(10);

void throw_if_failed(error_code error) {
  if (!error) return;
  if (error == http::error::partial_message || error == http::error::end_of_stream) {
    throw NetworkError({"the reply was cut short", "响应不完整"});
  }
  if (error == boost::beast::error::timeout) {
    throw NetworkError(describe(std::make_error_code(std::errc::timed_out)));
  }
  throw NetworkError(describe(error));
}

/// One request and its reply. Beast's timeouts apply only to asynchronous operations, so each step
/// starts one, and runs the io_context until that is done.
class Exchange {
 public:
  Exchange(const WebUrl& url, const HttpCall& call) : url_(url), call_(call) {}

  HttpReply run() {
    const std::stop_callback on_stop(call_.stop,
                                     [this] { asio::post(context_, [this] { stream_.close(); }); });
    connect();
    send_request();
    return read_reply();
  }

 private:
  template <typename Start>
  error_code complete(const Start& start, std::chrono::milliseconds timeout) {
    std::optional<error_code> result;
    stream_.expires_after(timeout);
    start([&result](error_code error, const auto& /*value*/) { result = error; });
    context_.restart();
    while (!result) context_.run_one();
    return *result;
  }

  void connect() {
    error_code error;
    const auto addresses = tcp::resolver(context_).resolve(url_.host, url_.port, error);
    throw_if_failed(error);
    throw_if_failed(complete([&](auto done) { stream_.async_connect(addresses, done); },
                             std::min(kConnectTimeout, call_.timeout)));
    stream_.socket().set_option(tcp::no_delay(true), error);
  }

  http::request<http::buffer_body> request_head(std::uint64_t body_bytes) const {
    http::request<http::buffer_body> request;
    request.method_string(call_.method);
    request.target(call_.target.empty() ? url_.target : call_.target);
    request.set(http::field::host, url_.authority());
    request.set(http::field::user_agent, "chartd/" CHARTD_VERSION);
    request.keep_alive(false);
    if (call_.method != "GET") request.content_length(body_bytes);
    for (const auto& [name, value] : call_.headers) {
      request.insert(name, value.substr(0, value.find_first_of("\r\n")));
    }
    return request;
  }

  std::string body_chunk(std::uint64_t offset, std::uint64_t size) const {
    if (call_.file == nullptr) return call_.body;
    const std::uint64_t wanted = std::min<std::uint64_t>(kChunkBytes, size - offset);
    std::string chunk = call_.file->read_at(offset, wanted);
    if (chunk.size() == wanted) return chunk;
    throw NetworkError({"the file became shorter while it was being sent", "文件在发送期间变短了"});
  }

  // A server may refuse a request before it has all of the body. Then the rest is not sent, and
  // the reply says why.
  void send_request() {
    const std::uint64_t size = call_.file != nullptr ? call_.file->size() : call_.body.size();
    http::request<http::buffer_body> request = request_head(size);
    http::request_serializer<http::buffer_body> serializer(request);
    is_sending_ = true;
    stream_.socket().async_wait(tcp::socket::wait_read, [this](error_code /*error*/) {
      if (std::exchange(is_sending_, false)) stream_.cancel();
    });
    for (std::uint64_t sent = 0; is_sending_ && !serializer.is_done();) {
      std::string chunk = body_chunk(sent, size);
      sent += chunk.size();
      request.body() = {.data = chunk.data(), .size = chunk.size(), .more = sent < size};
      error_code error;
      while (!error && is_sending_ && !serializer.is_done()) {
        error = complete([&](auto done) { http::async_write_some(stream_, serializer, done); },
                         call_.timeout);
      }
      if (error == boost::beast::error::timeout) throw_if_failed(error);
      if (error && error != http::error::need_buffer) break;
      if (call_.file != nullptr && call_.progress) call_.progress(sent, size);
    }
    is_sending_ = false;
  }

  HttpReply read_reply() {
    boost::beast::flat_buffer buffer;
    buffer.reserve(kChunkBytes);
    http::response_parser<http::buffer_body> parser;
    parser.body_limit(call_.sink ? std::numeric_limits<std::uint64_t>::max() : kLargestKeptBody);
    parser.skip(call_.method == "HEAD");
    throw_if_failed(complete(
        [&](auto done) { http::async_read_header(stream_, buffer, parser, done); }, call_.timeout));

    HttpReply reply{.status = static_cast<int>(parser.get().result_int())};
    for (const auto& field : parser.get()) {
      reply.headers.emplace_back(lower_case(field.name_string()), field.value());
    }
    const bool is_streamed = call_.sink && parser.get().result() == http::status::ok;
    std::string chunk(kChunkBytes, '\0');
    auto deadline = Clock::now() + call_.timeout;
    std::uint64_t received_at_renewal = 0;
    for (std::uint64_t received = 0; !parser.is_done();) {
      if (received - received_at_renewal >= call_.least_bytes_per_timeout) {
        deadline = Clock::now() + call_.timeout;
        received_at_renewal = received;
      }
      parser.get().body() = {.data = chunk.data(), .size = chunk.size(), .more = true};
      const auto time_left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
      error_code error = boost::beast::error::timeout;
      if (time_left.count() > 0) {
        error = complete([&](auto done) { http::async_read_some(stream_, buffer, parser, done); },
                         time_left);
      }
      if (error == boost::beast::error::timeout && received > received_at_renewal) {
        throw NetworkError({"the reply comes too slowly", "响应传输过慢"});
      }
      if (error != http::error::need_buffer) throw_if_failed(error);
      const std::string_view bytes(chunk.data(), chunk.size() - parser.get().body().size);
      received += bytes.size();
      if (is_streamed) {
        call_.sink(bytes);
        if (call_.progress) call_.progress(received, parser.content_length().value_or(0));
      } else {
        reply.body += bytes;
        // The caller wanted a file, so the start of anything else is enough.
        if (call_.sink && received >= kChunkBytes) break;
      }
    }
    return reply;
  }

  const WebUrl& url_;
  const HttpCall& call_;
  asio::io_context context_{1};
  boost::beast::basic_stream<tcp, asio::io_context::executor_type> stream_{context_};
  bool is_sending_ = false;
};

}  // namespace

std::string HttpReply::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, &NamedValues::value_type::first);
  return found == headers.end() ? "" : found->second;
}

HttpReply http_call(const WebUrl& url, const HttpCall& call) {
  if (url.scheme != "http") {
    throw NetworkError(
        say("only plain http is spoken, not {}", "只支持普通的 http，不支持 {}", url.scheme));
  }
  return Exchange(url, call).run();
}

}  // namespace chartd
