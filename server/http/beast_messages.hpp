#pragma once

#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/parser.hpp>

#include "server/http/request.hpp"
#include "server/http/response.hpp"

// Between Beast's types and ours. Beast is slow to compile, so the routes never see its messages.

namespace chartd::server {

using RequestParser = boost::beast::http::request_parser<boost::beast::http::buffer_body>;

/// Sets the header's limit, and lifts Beast's own for the body: each route has its own.
void set_limits(RequestParser& parser);

/// Fills the request from a parser that has the header.
Outcome<> copy_header(const RequestParser& parser, Request& request);

/// What to answer when a read has failed with this error, other than by a timeout.
Failure read_failure(boost::system::error_code error);

struct ReplyForm {
  bool keeps_alive = false;
  bool has_body = true;  ///< false for HEAD
  /// For a body that comes in pieces. Without chunks, the end of the connection marks its end.
  bool is_chunked = false;
};

/// One chunk of a chunked body. The empty one ends the body.
std::string chunk_text(std::string_view bytes);

/// All of a reply but its file or its further pieces. With Beast's serializer, small replies fall
/// under 0.7 of nginx.
std::string reply_text(const Response& response, ReplyForm form = {});

}  // namespace chartd::server
