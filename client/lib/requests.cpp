#include "client/lib/requests.hpp"

#include <algorithm>
#include <utility>

#include "common/base/json_fields.hpp"

namespace chartd::client {
namespace {

constexpr int kNoStatus = 0;

Error own_error(const Endpoint& endpoint, int status, std::string code, const Text& message) {
  const Language language = parse_language(endpoint.language).value_or(Language::english);
  return {status, std::move(code), message.in(language)};
}

}  // namespace

WebUrl url_of(const Endpoint& endpoint) {
  const bool has_scheme = endpoint.url.find("://") != std::string::npos;
  const auto url = parse_web_url(has_scheme ? endpoint.url : "http://" + endpoint.url);
  if (url && url->scheme == "http") return *url;
  // What follows may be a guest code or a token.
  const std::string shown = endpoint.url.substr(0, endpoint.url.find_first_of("?#"));
  throw own_error(
      endpoint, kNoStatus, "bad-url",
      say("\"{}\" is not a plain http address with a port from 1 to 65535, such as "
          "http://192.168.1.20:8080.",
          "“{}”不是端口在 1 到 65535 之间的 http 地址，例如 http://192.168.1.20:8080。", shown));
}

std::string target_of(const WebUrl& url, const std::string& path, const NamedValues& query) {
  const std::size_t query_start = std::min(url.target.find('?'), url.target.size());
  std::string base = url.target.substr(0, query_start);
  if (base.ends_with("/test.pez")) base.erase(base.rfind('/'));
  if (base.ends_with('/')) base.pop_back();
  std::string query_text = url.target.substr(query_start);
  for (const auto& [name, value] : query) {
    query_text += (query_text.empty() ? "?" : "&") + name + "=" + percent_encoded(value);
  }
  return base + path + query_text;
}

HttpReply call(const Endpoint& endpoint, const std::string& path, const NamedValues& query,
               HttpCall request) {
  const WebUrl url = url_of(endpoint);
  request.target = target_of(url, path, query);
  if (!endpoint.token.empty()) {
    request.headers.emplace_back("Authorization", "Bearer " + endpoint.token);
  }
  if (!endpoint.language.empty())
    request.headers.emplace_back("Accept-Language", endpoint.language);
  try {
    return http_call(url, request);
  } catch (const NetworkError& failure) {
    throw unreachable_error(endpoint, failure.message());
  }
}

Error error_in(const Endpoint& endpoint, int status, const std::string& body) {
  const auto refusal = decode_fields(body, [status](const Fields& reply) {
    return Error(status, reply.object("error").text("code"), reply.object("error").text("message"));
  });
  if (refusal) return *refusal;
  return own_error(endpoint, status, "bad-reply",
                   say("The server answered {}, and not as chartd does. Check its address.",
                       "服务器返回了 {}，而且不像是 chartd 的应答。请检查地址。", status));
}

Error bad_reply_error(const Endpoint& endpoint, const Text& message) {
  return own_error(endpoint, kNoStatus, "bad-reply", message);
}

Error unreachable_error(const Endpoint& endpoint, const Text& cause) {
  return own_error(
      endpoint, kNoStatus, "unreachable",
      say("No answer from {}: {}. Is chartd running there?",
          "{} 没有应答：{}。那里的 chartd 在运行吗？", url_of(endpoint).origin, cause));
}

}  // namespace chartd::client
