#include "server/http/connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/beast/http/read.hpp>

#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "server/http/upgraded_connection.hpp"
#include "server/platform/send_file.hpp"

// g++ takes Asio's matching operators new and delete of a coroutine frame for a mismatch.
#pragma GCC diagnostic ignored "-Wmismatched-new-delete"

namespace chartd::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

constexpr std::size_t kSmallReadBytes = std::size_t{4} * 1024;
/// Beast reads no more than this at once.
constexpr std::size_t kLargeReadBytes = std::size_t{64} * 1024;
constexpr std::size_t kLargestBuffer = 2 * kLargeReadBytes;
constexpr double kDiscardInputSeconds = 2;
constexpr unsigned kHttp11 = 11;

/// `finish` is called, on any thread, once `answer` is set.
void start_continuation(WorkQueues& queues, const Response& pending, const Requester& requester,
                        Response& answer, const std::function<void()>& finish) {
  if (pending.deferred) {
    return pending.deferred(requester, [&answer, finish](Response given) {
      answer = std::move(given);
      finish();
    });
  }
  const auto work = [&pending, &answer](const Cancellation& cancellation) {
    try {
      answer = pending.continuation(cancellation);
    } catch (const std::exception& failure) {
      answer = error_response(failure_of(failure, cancellation));
    }
  };
  if (queues.submit_for(requester, pending.queue, work, finish)) return;
  answer = error_response(queue_full_failure(pending.queue));
  finish();
}

/// The awaiting coroutine goes on once `answer` is set, or the job is dropped.
Task<> await_continuation(WorkQueues& queues, const Response& pending, const Requester& requester,
                          Response& answer) {
  const auto start = [&queues, &pending, &requester, &answer](auto completion) {
    const auto resume = std::make_shared<decltype(completion)>(std::move(completion));
    start_continuation(queues, pending, requester, answer,
                       [resume] { asio::post(std::move(*resume)); });
  };
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it cannot see Asio set up the coroutine.
  return asio::async_initiate<decltype(kAwait), void()>(start, kAwait);
}

std::optional<std::uint64_t> declared_length(const RequestParser& parser) {
  const auto length = parser.content_length();
  return length ? std::optional(*length) : std::nullopt;
}

}  // namespace

Connection::Connection(Site& site, Socket socket, ConnectionEnds ends, ConnectionSlots slots)
    : site_(site),
      socket_(std::move(socket)),
      ends_(std::move(ends)),
      slots_(std::move(slots)),
      buffer_(kLargestBuffer) {}

Task<> Connection::serve() {
  set_timeout(site_.settings.header_timeout_seconds);
  while (!is_winding_down_) {
    is_idle_ = true;
    if (buffer_.size() == 0) {
      if (buffer_.capacity() >= kLargeReadBytes) buffer_.shrink_to_fit();
      const bool has_request = co_await receive(kSmallReadBytes);
      if (!has_request) break;
    }
    is_idle_ = false;
    const bool stays_open = co_await serve_request();
    if (!stays_open) break;
    set_timeout(site_.settings.idle_timeout_seconds);
  }
}

// A header has nearly always arrived whole, and a reply nearly always fits in the socket. So each
// is first tried without waiting, which saves a turn of the strand.
Task<bool> Connection::serve_request() {
  const ServerTime began = site_.clock.now();
  error_code error;
  auto token = asio::redirect_error(kAwait, error);

  RequestParser parser;
  set_limits(parser);
  site_.metrics.received_bytes += http::read_header(socket_, buffer_, parser, error);
  if (error == asio::error::would_block) {
    set_timeout(site_.settings.header_timeout_seconds);
    const std::size_t count = co_await http::async_read_header(socket_, buffer_, parser, token);
    site_.metrics.received_bytes += count;
  }
  Request request{.peer = ends_.peer, .local_address = ends_.local, .client = ends_.peer};
  Outcome<> read = error ? tl::unexpected(failure_after(error)) : copy_header(parser, request);
  Admission admission;
  if (read) admission = admit(site_, request, declared_length(parser), slots_);
  if (read && !admission.answer && !parser.is_done()) {
    read = co_await read_body(parser, *admission.route, request);
  }

  deadline_ = ServerTime::max();
  Response response = read ? answer(admission, request) : error_response(read.error());
  while (response.continuation || response.deferred) {
    Requester requester = requester_of(site_, request);
    // A change is carried out even if its client has left.
    if (admission.route->method == "GET" || admission.route->is_read_only) {
      requester.has_left = peer_left_.get_token();
    }
    response = co_await run_continuation(response, requester);
  }
  request.upload.reset();
  slots_.upload = {};

  if (response.take_over) {
    response.status = HttpStatus::switching_protocols;
    record_request(site_, request, admission.route, response, {.began = began});
    response.take_over(
        {.socket = std::move(socket_), .request = std::move(request), .slots = std::move(slots_)});
    co_return false;
  }

  write_out_failure(response, request.language());
  add_cors_headers(site_, request, response);
  const bool is_fully_read = read && parser.is_done();
  const bool is_chunked = response.next_piece && parser.get().version() >= kHttp11;
  const bool must_close = is_winding_down_ || peer_left_.stop_requested() ||
                          response.status == HttpStatus::too_many_requests ||
                          (response.next_piece && !is_chunked);
  const ReplyForm form{.keeps_alive = is_fully_read && parser.keep_alive() && !must_close,
                       .has_body = request.method != "HEAD",
                       .is_chunked = is_chunked};
  const std::string reply = reply_text(response, form);
  Traffic traffic{.began = began, .body_bytes = form.has_body ? response.body.size() : 0};
  const std::size_t sent_at_once = socket_.write_some(asio::buffer(reply), error);
  site_.metrics.sent_bytes += sent_at_once;
  bool is_sent = sent_at_once == reply.size();
  if (!is_sent) is_sent = co_await send(std::string_view(reply).substr(sent_at_once));

  if (is_sent && form.has_body && response.file && response.file->length > 0) {
    is_sent = co_await send_content(*response.file, traffic);
  }
  if (is_sent && form.has_body && response.next_piece) {
    is_sent = co_await send_pieces(response, request, form, traffic);
  }
  record_request(site_, request, admission.route, response, traffic);
  if (is_sent && !is_fully_read) co_await discard_input();
  co_return (is_sent && form.keeps_alive);
}

Task<Outcome<>> Connection::read_body(RequestParser& parser, const Route& route, Request& request) {
  if (lower_case(request.header("expect").value_or("")) == "100-continue") {
    co_await send("HTTP/1.1 100 Continue\r\n\r\n");
  }
  error_code error;
  auto token = asio::redirect_error(kAwait, error);
  std::string chunk(route.body == Body::file ? kLargeReadBytes : kSmallReadBytes, '\0');
  buffer_.reserve(chunk.size());
  parser.eager(true);
  auto& unfilled = parser.get().body();
  while (!parser.is_done()) {
    unfilled.data = chunk.data();
    unfilled.size = chunk.size();
    set_timeout(site_.settings.body_timeout_seconds);
    const std::size_t count = co_await http::async_read_some(socket_, buffer_, parser, token);
    site_.metrics.received_bytes += count;
    if (error && error != http::error::need_buffer) co_return tl::unexpected(failure_after(error));
    Outcome<> taken = take_body(route, request, {chunk.data(), chunk.size() - unfilled.size});
    if (!taken) co_return taken;
  }
  co_return Outcome<>();
}

Task<Response> Connection::run_continuation(const Response& pending, const Requester& requester) {
  Response response;
  may_abandon_work_ = requester.has_left.stop_possible();
  Task<> finished = await_continuation(site_.queues, pending, requester, response);
  co_await std::move(finished);
  may_abandon_work_ = false;
  if (requester.has_left.stop_requested()) response = error_response(requester_left_failure());
  co_return response;
}

Task<bool> Connection::send_content(const FileBody& body, Traffic& traffic) {
  const SendProgress on_sent = [this, &traffic](std::uint64_t bytes) {
    traffic.body_bytes += bytes;
    site_.metrics.sent_bytes += bytes;
    set_timeout(site_.settings.body_timeout_seconds);
  };
  const std::uint64_t end = body.offset + body.length;
  bool is_sent = true;
  for (std::uint64_t offset = body.offset; is_sent && offset < end;) {
    const Content::Run run = body.content.run_at(offset);
    const std::uint64_t skipped = offset - run.start;
    const std::uint64_t length = std::min(run.size - skipped, end - offset);
    if (run.file) {
      const FileRange range{.file = *run.file, .offset = skipped, .length = length};
      set_timeout(site_.settings.body_timeout_seconds);
      is_sent = co_await async_send_file(socket_, range, on_sent);
    } else {
      is_sent = co_await send(run.bytes.substr(skipped, length));
      if (is_sent) traffic.body_bytes += length;
    }
    offset += length;
  }
  co_return is_sent;
}

Task<bool> Connection::send_pieces(const Response& response, const Request& request, ReplyForm form,
                                   Traffic& traffic) {
  const Response make_piece = on(response.queue, [&response](const Cancellation& cancellation) {
    throw_if_stopped(cancellation.stop);
    Outcome<std::string> piece = response.next_piece();
    return piece ? Response{.body = std::move(*piece)} : error_response(piece.error());
  });
  // A client that has left shows when a piece cannot be sent.
  Requester requester = requester_of(site_, request);
  requester.is_under_way = true;
  // Until the last piece is out, closing resets the connection. Without chunks, that is all that
  // tells a client that the body was broken off.
  error_code ignored;
  if (!form.is_chunked) socket_.set_option(Socket::linger(true, 0), ignored);
  for (bool has_more = true; has_more;) {
    deadline_ = ServerTime::max();
    const Response piece = co_await run_continuation(make_piece, requester);
    if (piece.failure) co_return false;
    const std::string text = form.is_chunked ? chunk_text(piece.body) : piece.body;
    const bool is_sent = co_await send(text);
    if (!is_sent) co_return false;
    traffic.body_bytes += piece.body.size();
    has_more = !piece.body.empty();
  }
  socket_.set_option(Socket::linger(false, 0), ignored);
  co_return true;
}

Task<bool> Connection::receive(std::size_t most_bytes) {
  error_code error;
  auto token = asio::redirect_error(kAwait, error);
  const asio::mutable_buffer space = buffer_.prepare(most_bytes);
  const std::size_t count = co_await socket_.async_read_some(space, token);
  buffer_.commit(count);
  co_return !error;
}

Task<bool> Connection::send(std::string_view bytes) {
  error_code error;
  auto token = asio::redirect_error(kAwait, error);
  while (!error && !bytes.empty()) {
    set_timeout(site_.settings.body_timeout_seconds);
    const std::size_t count = co_await socket_.async_write_some(asio::buffer(bytes), token);
    bytes.remove_prefix(count);
    site_.metrics.sent_bytes += count;
  }
  co_return !error;
}

// Closing with bytes unread resets the connection, and the client would lose the answer.
Task<> Connection::discard_input() {
  error_code ignored;
  socket_.shutdown(Socket::shutdown_send, ignored);
  set_timeout(kDiscardInputSeconds);
  for (bool has_more = true; has_more && site_.clock.now() < deadline_;) {
    buffer_.clear();
    has_more = co_await receive(kLargeReadBytes);
    site_.metrics.received_bytes += buffer_.size();
  }
}

Failure Connection::failure_after(error_code read_error) const {
  if (!has_timed_out_) return read_failure(read_error);
  return {.code = ErrorCode::request_timeout,
          .message = {
              "The request stalled (the settings header_timeout_seconds and body_timeout_seconds).",
              "请求停滞过久（设置项 header_timeout_seconds 和 body_timeout_seconds）。"}};
}

void Connection::set_timeout(double seconds) {
  deadline_ = site_.clock.now() +
              std::chrono::duration_cast<Micros>(std::chrono::duration<double>(seconds));
}

void Connection::enforce_deadline(ServerTime now) {
  if (now < deadline_) return;
  has_timed_out_ = true;
  error_code ignored;
  socket_.cancel(ignored);
}

void Connection::notice_departure() {
  if (!may_abandon_work_) return;
  char next_byte = 0;
  error_code error;
  socket_.receive(asio::buffer(&next_byte, 1), Socket::message_peek, error);
  if (error && error != asio::error::would_block) peer_left_.request_stop();
}

void Connection::wind_down() {
  is_winding_down_ = true;
  error_code ignored;
  if (is_idle_ && socket_.available(ignored) == 0) socket_.cancel(ignored);
}

}  // namespace chartd::server
