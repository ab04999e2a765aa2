#pragma once

#include <string>

#include "client/lib/endpoint.hpp"
#include "common/net/http_client.hpp"

// How the client library turns an Endpoint into requests, and replies into Errors.

namespace chartd::client {

WebUrl url_of(const Endpoint& endpoint);

/// `path` under the endpoint's own path, with its query and the given one.
std::string target_of(const WebUrl& url, const std::string& path, const NamedValues& query = {});

/// Adds the token. Throws only if there is no reply.
HttpReply call(const Endpoint& endpoint, const std::string& path, const NamedValues& query,
               HttpCall request);

Error error_in(int status, const std::string& body);
Error unreachable_error(const WebUrl& url, const std::string& cause);

}  // namespace chartd::client
