#include "common/net/url.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fmt/core.h>

#include <charconv>
#include <cstdint>

#include "common/base/text.hpp"

namespace chartd {

namespace urls = boost::urls;

namespace {

/// Boost 1.81's own port_number() lets a number over 65535 wrap round.
bool is_port(std::string_view digits) {
  std::uint16_t port = 0;
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), port);
  return parsed.ec == std::errc() && port > 0;
}

/// curl and browsers leave some bytes unescaped that a URL may not hold. The escapes that are there
/// must stay, but encode() always escapes a '%'. So it gets the text between them.
std::string with_raw_bytes_escaped(std::string_view target) {
  constexpr auto kAllowed = urls::pchars + urls::grammar::lut_chars("/?");
  std::string escaped;
  for (const std::string_view part : split(target, '%')) {
    escaped.append(urls::encode(part, kAllowed)).push_back('%');
  }
  escaped.pop_back();
  return escaped;
}

}  // namespace

std::optional<Target> parse_target(std::string_view text) {
  const std::string escaped = with_raw_bytes_escaped(text);
  const auto url =
      text.starts_with('/') ? urls::parse_origin_form(escaped) : urls::parse_absolute_uri(escaped);
  if (!url) return std::nullopt;
  Target target;
  const auto segments = url->segments();
  target.segments.assign(segments.begin(), segments.end());
  urls::encoding_opts form;
  form.space_as_plus = true;
  for (const auto& param : url->encoded_params()) {
    target.query.emplace_back(param.key.decode(form), param.value.decode(form));
  }
  return target;
}

std::optional<WebUrl> parse_web_url(std::string_view text) {
  const auto url = urls::parse_uri(text);
  if (!url || url->encoded_host().empty()) return std::nullopt;
  const std::string scheme = lower_case(url->scheme());
  if (scheme != "http" && scheme != "https") return std::nullopt;
  const std::string usual_port = scheme == "http" ? "80" : "443";
  const std::string port = url->port().empty() ? usual_port : std::string(url->port());
  if (!is_port(port)) return std::nullopt;
  const std::string target(url->encoded_target());
  return WebUrl{
      .scheme = scheme,
      .host = lower_case(url->host_address()),
      .port = port,
      .origin = scheme + "://" + lower_case(url->host()) + (port == usual_port ? "" : ":" + port),
      .target = target.starts_with('/') ? target : "/" + target};
}

std::string percent_encoded(std::string_view text) {
  return urls::encode(text, urls::unreserved_chars);
}

std::string percent_encoded_path(std::string_view path) {
  return urls::encode(path, urls::unreserved_chars + '/');
}

std::string http_url(std::string_view host, int port) {
  const bool is_ipv6 = host.find(':') != std::string_view::npos;
  return is_ipv6 ? fmt::format("http://[{}]:{}/", host, port)
                 : fmt::format("http://{}:{}/", host, port);
}

}  // namespace chartd
