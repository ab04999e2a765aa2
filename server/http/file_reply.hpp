#pragma once

#include <optional>
#include <string>

#include "server/http/request.hpp"
#include "server/http/response.hpp"

namespace chartd::server {

/// How a file is described to the client.
struct FileLabel {
  std::string content_type;
  std::string etag;             ///< without its quotes; it must change whenever the bytes do
  bool is_immutable = false;    ///< the URL will always give these bytes
  bool is_gzipped = false;      ///< the file is the gzipped form of the content
  std::string attachment_name;  ///< if not empty, browsers save the file under this name
  std::string vary;  ///< the request headers that choose between forms of the file, if any
};

/// The 304 if the client has these bytes already, or the 412 if it wants only others. It saves
/// opening the file.
std::optional<Response> conditional_answer(const Request& request, const FileLabel& label);

/// The whole file, one range of it, 304, 412 or 416, as the request's headers ask.
Response file_reply(const Request& request, Content content, const FileLabel& label);

bool accepts_gzip(const Request& request);

}  // namespace chartd::server
