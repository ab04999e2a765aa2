#pragma once

#include <string>

#include "server/http/response.hpp"

namespace chartd::server {

struct ReplyForm {
  bool keeps_alive = false;
  bool has_body = true;  ///< false for HEAD
};

/// A reply as HTTP/1.1 sends it, up to its file if it has one.
std::string response_text(const Response& response, ReplyForm form = {});

}  // namespace chartd::server
