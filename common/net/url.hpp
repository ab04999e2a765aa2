#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chartd {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

/// A request's path and query, with percent escapes decoded.
struct Target {
  std::vector<std::string> segments;
  NamedValues query;
};

/// Takes raw UTF-8 and other bytes that curl and browsers leave unescaped.
std::optional<Target> parse_target(std::string_view text);

/// An http or https address.
struct WebUrl {
  std::string scheme;
  std::string host;    ///< in lower case, without brackets
  std::string port;    ///< the scheme's own if the address has none
  std::string origin;  ///< as a browser writes it in `Origin`
  std::string target;  ///< path and query, still escaped; at least "/"

  /// As the `Host` header has it.
  std::string authority() const { return origin.substr(scheme.size() + 3); }
};

/// Empty for another scheme, no host, or a port that is not from 1 to 65535.
std::optional<WebUrl> parse_web_url(std::string_view text);

/// Escapes all but letters, digits and "-._~".
std::string percent_encoded(std::string_view text);

/// The same, but slashes stay.
std::string percent_encoded_path(std::string_view path);

/// "http://HOST:PORT/", with an IPv6 address in brackets.
std::string http_url(std::string_view host, int port);

}  // namespace chartd
