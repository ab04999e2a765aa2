#include "client/lib/requests.hpp"

#include <fmt/core.h>

#include "common/base/json_fields.hpp"

namespace chartd::client {

WebUrl url_of(const Endpoint& endpoint) {
  const bool has_scheme = endpoint.url.find("://") != std::string::npos;
  const auto url = parse_web_url(has_scheme ? endpoint.url : "http://" + endpoint.url);
  if (url && url->scheme == "http") return *url;
  throw Error(0, "bad-url",
              fmt::format("\"{}\" is not a plain http address, such as http://192.168.1.20:8080.",
                          endpoint.url.substr(0, endpoint.url.find_first_of("?#"))));
}

std::string target_of(const WebUrl& url, const std::string& path, const NamedValues& query) {
  const std::size_t mark = std::min(url.target.find('?'), url.target.size());
  std::string base = url.target.substr(0, mark);
  if (base.ends_with("/test.pez")) base.erase(base.rfind('/'));
  if (base.ends_with('/')) base.pop_back();
  std::string rest = url.target.substr(mark);
  for (const auto& [name, value] : query) {
    rest += (rest.empty() ? "?" : "&") + name + "=" + percent_encoded(value);
  }
  return base + path + rest;
}

HttpReply call(const Endpoint& endpoint, const std::string& path, const NamedValues& query,
               HttpCall request) {
  const WebUrl url = url_of(endpoint);
  request.target = target_of(url, path, query);
  if (!endpoint.token.empty())
    request.headers.emplace_back("Authorization", "Bearer " + endpoint.token);
  try {
    return http_call(url, request);
  } catch (const NetworkError& failure) {
    throw unreachable_error(url, failure.what());
  }
}

Error error_in(int status, const std::string& body) {
  const auto error = decode_fields(body, [status](const Fields& reply) {
    return Error(status, reply.object("error").text("code"), reply.object("error").text("message"));
  });
  return error.value_or(Error(
      status, "bad-reply",
      fmt::format("The server answered {}, and not as chartd does. Check its address.", status)));
}

Error unreachable_error(const WebUrl& url, const std::string& cause) {
  return {0, "unreachable",
          fmt::format("No answer from {}: {}. Is chartd running there?", url.origin, cause)};
}

}  // namespace chartd::client
