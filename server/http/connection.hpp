#pragma once

#include <boost/beast/core/flat_buffer.hpp>

#include <stop_token>

#include "server/http/beast_messages.hpp"
#include "server/http/site.hpp"
#include "server/runtime/network.hpp"

namespace chartd::server {

struct ConnectionEnds {
  IpAddress peer;
  IpAddress local;
};

/// One HTTP connection. For the HTTP strand alone.
class Connection {
 public:
  /// `socket` must be non-blocking.
  Connection(Site& site, Socket socket, ConnectionEnds ends, ConnectionSlots slots);

  /// Answers requests until the connection ends.
  Task<> serve();

  /// Ends the wait for a peer that has stalled.
  void enforce_deadline(ServerTime now);
  /// Gives up the work that a peer was waiting for, if the peer has closed its end.
  void notice_departure();
  /// Closes now if no request is under way, and otherwise after its answer.
  void wind_down();

 private:
  /// Each of these returns false when the connection is over.
  Task<bool> serve_request();
  Task<bool> receive(std::size_t most_bytes);
  Task<bool> send(std::string_view bytes);
  Task<bool> send_content(const FileBody& body, Traffic& traffic);
  Task<bool> send_pieces(const Response& response, const Request& request, ReplyForm form,
                         Traffic& traffic);

  Task<Outcome<>> read_body(RequestParser& parser, const Route& route, Request& request);
  Task<Response> run_continuation(const Response& pending, const Requester& requester);
  Task<> discard_input();

  Failure failure_after(boost::system::error_code read_error) const;
  void set_timeout(double seconds);

  Site& site_;
  Socket socket_;
  ConnectionEnds ends_;
  ConnectionSlots slots_;
  boost::beast::flat_buffer buffer_;
  ServerTime deadline_ = ServerTime::max();
  std::stop_source peer_left_;
  bool may_abandon_work_ = false;
  bool has_timed_out_ = false;
  bool is_idle_ = true;
  bool is_winding_down_ = false;
};

}  // namespace chartd::server
