#include "common/net/url.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include <algorithm>

#include "common/base/text.hpp"

namespace chartd {

namespace urls = boost::urls;

namespace {

/// Most paths have no escape, query or empty segment. Splitting them is several times faster.
std::optional<Target> parse_plain_path(std::string_view text) {
  Target target;
  target.segments.reserve(8);
  while (text.starts_with('/')) {
    const auto* end = std::find_if_not(text.begin() + 1, text.end(), urls::unreserved_chars);
    const std::string_view segment(text.begin() + 1, end);
    if (segment.empty() || segment == ".") break;
    target.segments.emplace_back(segment);
    text = {end, text.end()};
    if (text.empty()) return target;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Target> parse_target(std::string_view text) {
  if (auto plain = parse_plain_path(text)) return plain;
  constexpr auto kKept = urls::pchars + urls::grammar::lut_chars("/?%");
  std::string escaped;
  for (const char c : text) {
    if (!kKept(c)) {
      escaped += percent_encoded({&c, 1});
    } else {
      escaped += c;
    }
  }
  const auto url =
      text.starts_with('/') ? urls::parse_origin_form(escaped) : urls::parse_absolute_uri(escaped);
  if (!url) return std::nullopt;
  Target target;
  for (std::string segment : url->segments()) target.segments.push_back(std::move(segment));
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
  if (!url->port().empty() && url->port_number() == 0) return std::nullopt;
  const std::string target(url->encoded_target());
  return WebUrl{scheme, lower_case(url->host_address()), port,
                scheme + "://" + lower_case(url->host()) + (port == usual_port ? "" : ":" + port),
                target.starts_with('/') ? target : "/" + target};
}

std::string percent_encoded(std::string_view text) {
  return urls::encode(text, urls::unreserved_chars);
}

}  // namespace chartd
