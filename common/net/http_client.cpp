#include "common/net/http_client.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/read.hpp>
#include <fmt/core.h>
#include <poll.h>

#include "common/base/text.hpp"

namespace chartd {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using std::chrono::milliseconds;
using namespace std::chrono_literals;

constexpr std::size_t kChunk = 256 * 1024;
/// How often a wait looks at its stop token.
constexpr milliseconds kSlice = 100ms;

/// A blocking stream for Beast, with the time limit that Asio's blocking calls lack.
class PatientStream {
 public:
  PatientStream(const WebUrl& url, const HttpCall& call) : call_(call) {
    error_code outcome = asio::error::timed_out;
    asio::async_connect(socket_, tcp::resolver(context_).resolve(url.host, url.port),
                        [&outcome](error_code error, const tcp::endpoint&) { outcome = error; });
    for (milliseconds waited{}; !context_.stopped() && may_wait(waited, 10s); waited += kSlice) {
      context_.run_for(kSlice);
    }
    if (outcome) throw boost::system::system_error(outcome);
    socket_.non_blocking(true);
    socket_.set_option(tcp::no_delay(true));
  }

  template <typename Buffers>
  std::size_t read_some(const Buffers& buffers, error_code& error) {
    if (wait(POLLIN, call_.patience) != 0) return socket_.read_some(buffers, error);
    error = asio::error::timed_out;
    return 0;
  }

  template <typename Buffers>
  std::size_t read_some(const Buffers& buffers);

  /// False if the server has answered or hung up before taking it all.
  bool write(std::string_view bytes) {
    while (!bytes.empty()) {
      const int ready = wait(POLLOUT | POLLIN, call_.patience);
      if (ready == 0) throw boost::system::system_error(asio::error::timed_out);
      if ((ready & POLLIN) != 0) return false;
      error_code error;
      bytes.remove_prefix(socket_.write_some(asio::buffer(bytes), error));
      if (error && error != asio::error::would_block) return false;
    }
    return true;
  }

 private:
  bool may_wait(milliseconds waited, milliseconds limit) const {
    return waited < std::min(limit, call_.patience) && !call_.stop.stop_requested();
  }

  int wait(short events, milliseconds limit) {
    pollfd entry{socket_.native_handle(), events, 0};
    for (milliseconds waited{}; may_wait(waited, limit); waited += kSlice) {
      if (::poll(&entry, 1, kSlice.count()) > 0) return entry.revents;
    }
    return 0;
  }

  const HttpCall& call_;
  asio::io_context context_{1};
  tcp::socket socket_{context_};
};

void send_request(PatientStream& stream, const WebUrl& url, const HttpCall& call) {
  const std::uint64_t size = call.file != nullptr ? call.file->size : call.body.size();
  std::string head =
      fmt::format("{} {} HTTP/1.1\r\nHost: {}\r\nUser-Agent: chartd/" CHARTD_VERSION
                  "\r\nConnection: close\r\n",
                  call.method, call.target.empty() ? url.target : call.target, url.authority());
  if (call.method != "GET") head += fmt::format("Content-Length: {}\r\n", size);
  for (const auto& [name, value] : call.headers) {
    head += fmt::format("{}: {}\r\n", name, value.substr(0, value.find_first_of("\r\n")));
  }
  bool is_wanted = stream.write(head + "\r\n" + call.body);
  for (std::uint64_t sent = 0; call.file != nullptr && is_wanted && sent < size;) {
    const std::string chunk = call.file->read(sent, std::min<std::uint64_t>(kChunk, size - sent));
    if (chunk.empty()) throw NetworkError("the file became shorter while it was being sent");
    is_wanted = stream.write(chunk);
    sent += chunk.size();
    if (call.progress) call.progress(sent, size);
  }
}

HttpReply read_reply(PatientStream& stream, const HttpCall& call) {
  constexpr std::uint64_t kMaxKeptBytes = 2ULL << 30;
  boost::beast::flat_buffer buffer;
  buffer.reserve(kChunk);
  http::response_parser<http::buffer_body> parser;
  parser.body_limit(call.sink ? std::numeric_limits<std::uint64_t>::max() : kMaxKeptBytes);
  parser.skip(call.method == "HEAD");
  http::read_header(stream, buffer, parser);

  HttpReply reply{static_cast<int>(parser.get().result_int())};
  for (const auto& field : parser.get()) {
    reply.headers.emplace_back(lower_case(field.name_string()), field.value());
  }
  const bool is_streamed = call.sink && reply.status == 200;
  std::string chunk(kChunk, '\0');
  for (std::uint64_t received = 0; !parser.is_done();) {
    parser.get().body() = {chunk.data(), chunk.size(), true};
    error_code error;
    http::read_some(stream, buffer, parser, error);
    if (error && error != http::error::need_buffer) throw boost::system::system_error(error);
    const std::string_view bytes(chunk.data(), chunk.size() - parser.get().body().size);
    received += bytes.size();
    if (is_streamed) {
      call.sink(bytes);
      if (call.progress) call.progress(received, parser.content_length().value_or(0));
    } else if (!call.sink || received < kChunk) {
      reply.body += bytes;
    }
  }
  return reply;
}

}  // namespace

std::string HttpReply::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, &NamedValues::value_type::first);
  return found == headers.end() ? "" : found->second;
}

HttpReply http_call(const WebUrl& url, const HttpCall& call) try {
  if (url.scheme != "http") throw NetworkError("only plain http is spoken, not " + url.scheme);
  PatientStream stream(url, call);
  send_request(stream, url, call);
  return read_reply(stream, call);
} catch (const boost::system::system_error& failure) {
  const bool is_cut = failure.code() == http::error::partial_message;
  throw NetworkError(is_cut ? "the reply was cut short" : failure.code().message());
}

}  // namespace chartd
