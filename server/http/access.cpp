#include "server/http/access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "common/base/sha256.hpp"
#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kCookieNameDigits = 8;
constexpr int kCookieSeconds = 365 * 24 * 60 * 60;

/// It compares hashes, so that the time it takes tells nothing about the secret.
bool is_secret(std::string_view given, std::string_view secret) {
  return !secret.empty() && sha256_hex(given) == sha256_hex(secret);
}

/// The addresses that proxies have added, the nearest last.
std::vector<std::string> forwarded_chain(const Request& request) {
  std::vector<std::string> chain;
  if (const auto list = request.header("x-forwarded-for")) {
    for (const std::string_view item : split_items(*list, ',')) chain.emplace_back(item);
    return chain;
  }
  for (const std::string_view item : split_items(request.header("forwarded").value_or(""), ',')) {
    chain.push_back(parameter(item, "for").value_or(""));
  }
  return chain;
}

}  // namespace

Access::Access(const Settings& settings, const std::string& machine_name)
    : settings_(settings),
      // Cookies know no ports, so two servers on one machine need two names.
      cookie_name_("chartd_" + sha256_hex("name:" + settings.token).substr(0, kCookieNameDigits)),
      cookie_value_(sha256_hex("value:" + settings.token)) {
  const std::string name = lower_case(machine_name);
  const std::string short_name = name.substr(0, name.find('.'));
  host_names_ = {"localhost", name, short_name, short_name + ".local"};
  for (const auto& host : settings.allowed_hosts)
    host_names_.insert(lower_case(without_port(host)));
  if (const auto url = parse_web_url(settings.public_url)) {
    host_names_.insert(url->host);
    public_origin_ = url->origin;
  }
  for (const std::string& site : settings.cors_origins) {
    cors_origins_.insert(site == "*" ? site : parse_web_url(site).value().origin);
  }
  for (const auto& text : settings.trusted_proxies) proxies_.push_back(parse_network(text).value());
}

bool Access::is_proxy(const IpAddress& address) const {
  return std::ranges::any_of(proxies_,
                             [&](const IpNetwork& network) { return contains(network, address); });
}

bool Access::is_trusted_peer(const IpAddress& peer) const {
  return is_proxy(peer) || (settings_.trust_loopback && peer.is_loopback());
}

// Walks back only through trusted proxies: what lies beyond the first other one, a client wrote.
IpAddress Access::client_of(const Request& request) const {
  IpAddress client = request.peer;
  if (!is_proxy(client)) return client;
  const std::vector<std::string> chain = forwarded_chain(request);
  for (const std::string& hop : std::views::reverse(chain)) {
    const auto address = parse_address(without_port(hop));
    if (!address) break;
    client = *address;
    if (!is_proxy(client)) break;
  }
  return client;
}

bool Access::has_foreign_origin(const Request& request) const {
  const auto given = request.header("origin");
  if (!given) return false;
  const std::string origin = lower_case(*given);
  const std::string host = lower_case(request.header("host").value_or(""));
  if (!public_origin_.empty() && origin == public_origin_) return false;
  return origin != "http://" + host && origin != "https://" + host;
}

bool Access::has_credentials(const Request& request) const {
  constexpr std::string_view kScheme = "bearer ";
  const std::string_view authorization = request.header("authorization").value_or("");
  if (lower_case(authorization.substr(0, kScheme.size())) == kScheme &&
      is_token(trimmed(authorization.substr(kScheme.size())))) {
    return true;
  }
  const auto cookies = request.header("cookie");
  return cookies && is_secret(parameter(*cookies, cookie_name_).value_or(""), cookie_value_);
}

void Access::identify(Request& request) const {
  request.client = client_of(request);
  const bool is_forwarded = request.header("forwarded") || request.header("x-forwarded-for");
  const bool is_loopback = request.peer.is_loopback() && !is_forwarded;
  const bool is_trusted = settings_.trust_loopback && is_loopback;
  request.is_host = (is_trusted || (!settings_.validate_only && has_credentials(request))) &&
                    !has_foreign_origin(request);
  request.is_from_this_machine =
      is_loopback || (request.peer == request.local_address && !is_forwarded);
  // Where loopback is not trusted, a proxy or a tunnel may make anyone look local.
  request.is_local_host =
      request.is_host && request.is_from_this_machine && settings_.trust_loopback;
}

Outcome<> Access::check_host(const Request& request) const {
  const auto authority = request.header("host");
  if (settings_.validate_only || !authority) return {};
  std::string host = lower_case(without_port(*authority));
  if (host.ends_with('.')) host.pop_back();
  if (parse_address(std::string_view(host).substr(0, host.find('%')))) return {};
  if (host_names_.contains(host)) return {};
  return fail(
      ErrorCode::host_not_allowed,
      say("This server does not answer to the name \"{}\". Use its IP address, or add the "
          "name to the setting allowed_hosts.",
          "此服务器不接受主机名“{}”。请改用它的 IP 地址，或把该名称加入设置项 allowed_hosts。",
          host));
}

Outcome<> Access::authorize(const Request& request, const Route& route) const {
  if (settings_.validate_only) return {};
  if (has_foreign_origin(request)) {
    const bool is_read = route.method == "GET" && !request.header("upgrade");
    if (!is_read && !(route.is_read_only && readable_by(request))) {
      return fail(ErrorCode::foreign_origin,
                  {"A page of another site may not do this. Open chartd's own page; behind a "
                   "proxy, pass the Host header on, or set public_url.",
                   "其他网站的页面不能执行此操作。请打开 chartd 自己的页面；"
                   "若使用代理，请转发 Host 请求头，或设置 public_url。"});
    }
  }
  if (route.audience == Audience::local_host && !request.is_local_host) {
    return fail(ErrorCode::local_host_only,
                {"Only the host may do this, on the PC that runs chartd, and only while the "
                 "setting trust_loopback is on.",
                 "只能以主机身份、在运行 chartd 的那台电脑上执行此操作，且设置项 trust_loopback "
                 "须为开启。"});
  }
  if (request.is_host || route.audience == Audience::anyone) return {};
  if (route.audience == Audience::host ||
      (route.audience == Audience::uploader && !settings_.open_uploads)) {
    return fail(ErrorCode::token_required,
                {"Only the host may do this. Send the token as \"Authorization: Bearer TOKEN\"; "
                 "chartd --print-token shows it.",
                 "只有主机能执行此操作。请以“Authorization: Bearer 令牌”的形式发送令牌；"
                 "chartd --print-token 可以显示它。"});
  }
  const std::string code(request.query("code").value_or(""));
  if (settings_.guest_code.empty() || is_secret(code, settings_.guest_code)) return {};
  if (!code.empty()) {
    return fail(ErrorCode::code_required,
                {"This guest code is wrong. Scan the host's QR code, or ask the host for the code.",
                 "访客码不对。请扫描主机的二维码，或向主机询问访客码。"});
  }
  return fail(ErrorCode::code_required,
              {"This server needs its guest code. Scan the host's QR code, or add ?code=CODE.",
               "此服务器需要访客码。请扫描主机的二维码，或在地址后加上 ?code=访客码。"});
}

std::optional<std::string> Access::readable_by(const Request& request) const {
  const auto origin = request.header("origin");
  if (!origin) return std::nullopt;
  if (cors_origins_.contains("*")) return "*";
  if (cors_origins_.contains(lower_case(*origin))) return std::string(*origin);
  return std::nullopt;
}

bool Access::is_token(std::string_view text) const { return is_secret(text, settings_.token); }

std::string Access::host_cookie(const Request& request) const {
  const bool is_secure = request.header("origin").value_or("").starts_with("https:");
  return fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", cookie_name_,
                     cookie_value_, kCookieSeconds, is_secure ? "; Secure" : "");
}

}  // namespace chartd::server
