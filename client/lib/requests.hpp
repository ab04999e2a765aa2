#pragma once

#include <string>

#include "client/lib/endpoint.hpp"
#include "common/base/language.hpp"
#include "common/net/http_client.hpp"

// How the client library turns an Endpoint into requests, and replies into Errors. Each Error's
// message is in the endpoint's language.

namespace chartd::client {

inline constexpr int kHttpOk = 200;

/// Throws Error "bad-url".
WebUrl url_of(const Endpoint& endpoint);

/// `path` under the endpoint's own path, with its query and the given one.
std::string target_of(const WebUrl& url, const std::string& path, const NamedValues& query = {});

/// Adds the token and the language. Throws only if there is no reply.
HttpReply call(const Endpoint& endpoint, const std::string& path, const NamedValues& query,
               HttpCall request);

/// The refusal that a reply holds, or "bad-reply" if it holds none.
Error error_in(const Endpoint& endpoint, int status, const std::string& body);
Error bad_reply_error(const Endpoint& endpoint, const Text& message);
Error unreachable_error(const Endpoint& endpoint, const Text& cause);

}  // namespace chartd::client
