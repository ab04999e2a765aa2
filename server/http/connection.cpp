#include "server/http/connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "server/http/header_text.hpp"
#include "server/http/response_text.hpp"
#include "server/platform/send_file.hpp"
#include "server/runtime/log.hpp"

// g++ 12 destroys temporaries inside a co_await expression twice. Keep to named locals here.
// It also takes Asio's matching operators new and delete of a coroutine frame for a mismatch.
#pragma GCC diagnostic ignored "-Wmismatched-new-delete"

namespace chartd::server {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using namespace std::string_view_literals;

constexpr asio::use_awaitable_t<Executor> kAwait;
constexpr std::size_t kHeaderChunk = 4 * 1024;
constexpr std::size_t kBodyChunk = 256 * 1024;
/// After this much of one download, the other connections get their turn.
constexpr std::uint64_t kFileChunk = 2 * 1024 * 1024;
constexpr double kLingerSeconds = 2;

/// Runs the continuation on its lane, and completes on `executor` with `answer` set.
Task<> run_on_lane(Lanes& lanes, Executor executor, const Response& pending, Response& answer) {
  const auto start = [&lanes, executor, &pending, &answer](auto completion) {
    const auto resume = std::make_shared<decltype(completion)>(std::move(completion));
    const auto work = [&pending, &answer](const std::stop_token& stop) {
      try {
        answer = pending.continuation(stop);
      } catch (const std::exception& failure) {
        answer = error_response(internal_error(failure));
      }
    };
    const auto reply = [executor, resume] { asio::post(executor, std::move(*resume)); };
    if (lanes.submit(pending.lane, work, reply)) return;
    answer = error_response(queue_full_error());
    reply();
  };
  return asio::async_initiate<decltype(kAwait), void()>(start, kAwait);
}

}  // namespace

Connection::Connection(Site& site, Socket socket, Address peer, ConnectionSlots slots)
    : site_(site), socket_(std::move(socket)), peer_(peer), slots_(std::move(slots)) {}

Task<> Connection::serve() {
  allow(site_.settings.header_timeout_seconds);
  while (!is_winding_down_) {
    is_idle_ = true;
    if (buffer_.size() == 0) {
      if (buffer_.capacity() >= kBodyChunk) buffer_.shrink_to_fit();
      const bool has_request = co_await receive(kHeaderChunk);
      if (!has_request) break;
    }
    is_idle_ = false;
    const bool stays_open = co_await serve_request();
    if (!stays_open) break;
    allow(site_.settings.idle_timeout_seconds);
  }
}

Task<bool> Connection::serve_request() {
  const ServerTime began = site_.clock.now();
  Request request;
  request.peer = request.client = peer_;
  RequestParser parser(request);
  Admission admission;
  Result<> read = parse_buffered(parser);
  if (read && !parser.has_header()) read = co_await read_header(parser);
  if (read) admission = admit(site_, request, parser.content_length(), slots_);
  if (read && !admission.answer && !parser.is_done()) {
    read = co_await read_body(parser, *admission.route, request);
  }

  deadline_ = ServerTime::max();
  Response response = !read              ? error_response(read.error())
                      : admission.answer ? std::move(*admission.answer)
                                         : handle(*admission.route, request);
  while (response.continuation) response = co_await run_continuation(response);
  request.upload.reset();
  slots_.upload = {};

  if (response.joins_room) {
    record(request, admission.route, 101, 0, began);
    site_.hand_over({Descriptor(socket_.release()), std::move(request), *response.joins_room,
                     std::move(slots_)});
    co_return false;
  }

  const bool is_whole = read && parser.is_done();
  const bool keep_alive =
      is_whole && parser.keeps_alive() && !is_winding_down_ && response.status != 429;
  add_cors_headers(site_, request, response);
  const bool has_body = request.method != "HEAD"sv;
  const std::string text = response_text(response, {keep_alive, has_body});
  const bool has_file = has_body && response.file && response.file->length > 0;
  const std::uint64_t file_bytes = has_file ? response.file->length : 0;

  // The socket almost always has room, and trying first saves a coroutine.
  std::string_view unsent = text;
  const int flags = has_file ? more_follows_flag() : 0;
  bool sent = send_what_fits(unsent, flags);
  if (sent && !unsent.empty()) sent = co_await send(unsent, flags);
  if (sent && has_file) sent = co_await send_file(*response.file);
  record(request, admission.route, response.status,
         has_file ? file_bytes - response.file->length : response.body.size(), began);
  if (sent && !is_whole) co_await discard_input();
  co_return (sent && keep_alive);
}

Result<> Connection::parse_buffered(RequestParser& parser, const RequestParser::BodySink& sink) {
  while (sink ? !parser.is_done() : !parser.has_header()) {
    const Result<std::size_t> used =
        parser.put({static_cast<const char*>(buffer_.data().data()), buffer_.size()}, sink);
    if (!used) return tl::unexpected(used.error());
    if (*used == 0) break;
    buffer_.consume(*used);
  }
  return {};
}

Task<Result<>> Connection::read_header(RequestParser& parser) {
  allow(site_.settings.header_timeout_seconds);
  Result<> outcome;
  while (outcome && !parser.has_header()) {
    const bool has_more = co_await receive(kHeaderChunk);
    if (!has_more) co_return tl::unexpected(interruption());
    outcome = parse_buffered(parser);
  }
  co_return outcome;
}

Task<Result<>> Connection::read_body(RequestParser& parser, const Route& route, Request& request) {
  if (lower_case(request.header("expect").value_or("")) == "100-continue") {
    co_await send("HTTP/1.1 100 Continue\r\n\r\n");
  }
  Result<> taken;
  const RequestParser::BodySink sink = [&](std::string_view bytes) {
    if (taken) taken = take_body(route, request, bytes);
  };
  while (true) {
    const Result<> parsed = parse_buffered(parser, sink);
    if (!parsed) co_return parsed;
    if (!taken || parser.is_done()) co_return taken;
    allow(site_.settings.body_timeout_seconds);
    const bool has_more = co_await receive(route.body == Body::file ? kBodyChunk : kHeaderChunk);
    if (!has_more) co_return tl::unexpected(interruption());
  }
}

Task<Response> Connection::run_continuation(const Response& pending) {
  Response answer;
  Task<> finished = run_on_lane(site_.lanes, socket_.get_executor(), pending, answer);
  co_await std::move(finished);
  co_return answer;
}

Task<bool> Connection::receive(std::size_t capacity) {
  error_code error;
  auto token = asio::redirect_error(kAwait, error);
  const asio::mutable_buffer space = buffer_.prepare(capacity);
  const std::size_t count = co_await socket_.async_read_some(space, token);
  buffer_.commit(count);
  site_.metrics.received_bytes += count;
  co_return !error;
}

bool Connection::send_what_fits(std::string_view& bytes, int flags) {
  error_code error;
  const std::size_t count = socket_.send(asio::buffer(bytes), flags, error);
  bytes.remove_prefix(count);
  site_.metrics.sent_bytes += count;
  return !error || error == asio::error::would_block;
}

Task<bool> Connection::send(std::string_view bytes, int flags) {
  error_code error;
  auto token = asio::redirect_error(kAwait, error);
  while (!error && send_what_fits(bytes, flags)) {
    if (bytes.empty()) co_return true;
    allow(site_.settings.body_timeout_seconds);
    co_await socket_.async_wait(Socket::wait_write, token);
  }
  co_return false;
}

Task<bool> Connection::send_file(FileBody& body) {
  error_code error;
  auto token = asio::redirect_error(kAwait, error);
  while (true) {
    const auto count = send_file_part(socket_.native_handle(), body.file.descriptor.get(),
                                      body.offset, std::min(body.length, kFileChunk));
    if (!count) co_return false;
    body.offset += *count;
    body.length -= *count;
    site_.metrics.sent_bytes += *count;
    if (body.length == 0) co_return true;
    allow(site_.settings.body_timeout_seconds);
    co_await socket_.async_wait(Socket::wait_write, token);
    if (error) co_return false;
  }
}

// Closing with bytes unread resets the connection, and the client would lose the answer.
Task<> Connection::discard_input() {
  error_code ignored;
  socket_.shutdown(Socket::shutdown_send, ignored);
  allow(kLingerSeconds);
  for (bool has_more = true; has_more && site_.clock.now() < deadline_;) {
    buffer_.clear();
    has_more = co_await receive(kBodyChunk / 4);
  }
}

ApiError Connection::interruption() const {
  if (has_timed_out_) {
    return {408, "request-timeout",
            "The request stalled (the settings header_timeout_seconds and body_timeout_seconds)."};
  }
  return {400, "request-cut-short", "The request ended before it was whole. Send it again."};
}

void Connection::allow(double seconds) {
  deadline_ = site_.clock.now() + Micros(static_cast<Micros::rep>(seconds * 1e6));
}

void Connection::enforce_deadline(ServerTime now) {
  if (now < deadline_) return;
  has_timed_out_ = true;
  error_code ignored;
  socket_.cancel(ignored);
}

void Connection::wind_down() {
  is_winding_down_ = true;
  error_code ignored;
  if (is_idle_ && socket_.available(ignored) == 0) socket_.cancel(ignored);
}

void Connection::record(const Request& request, const Route* route, int status, std::uint64_t bytes,
                        ServerTime began) {
  site_.metrics.count_request(route != nullptr ? std::string_view(route->pattern) : "none", status);
  if (!site_.settings.log_requests) return;
  log_request({request.client.text(), request.method, request.path(), status, bytes,
               site_.clock.now() - began});
}

}  // namespace chartd::server
