#include <fmt/compile.h>

#include "common/base/json_fields.hpp"
#include "common/os/machine.hpp"
#include "server/api/api.hpp"
#include "server/api/qr_code.hpp"
#include "server/api/query_options.hpp"

namespace chartd::server {
namespace {

Response time(Api& api, const Request& /*request*/) {
  return json_response(fmt::format(FMT_COMPILE("{{\"epoch\":\"{}\",\"server_us\":{}}}\n"),
                                   api.clock.epoch(), to_us(api.clock.now())));
}

/// The links that bring players to the request's `?room=`. A public address stands in for the
/// machine's own, which are then the host's business alone.
Outcome<std::vector<ServerAddress>> invitations_for(const Api& api, const Request& request) {
  const std::string room(request.query("room").value_or(kMainRoom));
  if (const Outcome<> valid = check_room_name(room); !valid) return tl::unexpected(valid.error());
  std::vector<ServerAddress> addresses = api.reachability.addresses();
  if (!request.is_host && !api.settings.public_url.empty()) addresses.resize(1);
  for (ServerAddress& address : addresses) {
    address.url = guest_link(api.settings, address.url);
    if (room != kMainRoom)
      address.url += (api.settings.guest_code.empty() ? "?room=" : "&room=") + room;
  }
  return addresses;
}

Json adapter_json(const std::optional<os::AdapterAddress>& adapter) {
  constexpr std::array kKindNames{"wifi", "ethernet", "virtual"};
  if (!adapter) return {{"name", ""}, {"kind", "other"}};
  return {{"name", adapter->adapter},
          {"kind", kKindNames.at(static_cast<std::size_t>(adapter->kind))}};
}

Response describe_server(Api& api, const Request& request) {
  constexpr std::array kSystemNames{"linux", "wsl", "windows"};
  const auto invitations = invitations_for(api, request);
  if (!invitations) return error_response(invitations.error());
  Json json{{"version", CHARTD_VERSION},
            {"host", request.is_host},
            {"local", request.is_local_host},
            {"can_upload", request.is_host || api.settings.open_uploads}};
  for (const ServerAddress& invitation : *invitations) {
    json["urls"].push_back(invitation.url);
    if (request.is_host) json["adapters"].push_back(adapter_json(invitation.adapter));
  }
  if (request.is_host) {
    json["system"] = kSystemNames.at(static_cast<std::size_t>(os::this_system()));
    json["guest_seen"] = api.reachability.has_seen_other_device();
  }
  return json_response(dump(json));
}

Response qr_code(Api& api, const Request& request) {
  const auto invitations = invitations_for(api, request);
  if (!invitations) return error_response(invitations.error());
  const auto index = count_of(request, "url", std::ssize(*invitations) - 1);
  if (!index) return error_response(index.error());
  return typed_response("image/svg+xml", qr_svg(invitations->at(index->value_or(0)).url))
      .with("Cache-Control", "no-store");
}

Response login(Api& api, const Request& request) {
  const auto token = decode_or_fail(ErrorCode::bad_request, request.body,
                                    [](auto body) { return body.text("token"); });
  if (!token) return error_response(token.error());
  if (!api.access.is_token(*token)) {
    return error_response(
        ErrorCode::token_wrong,
        {"This is not the host's token. chartd --print-token shows the link.",
         "这不是主机的令牌。主机链接见 chartd 的窗口，或运行 chartd --print-token。"});
  }
  return json_response(R"({"host":true})").with("Set-Cookie", api.access.host_cookie(request));
}

Response openapi(Api& /*api*/, const Request& /*request*/) {
  constexpr const char* kDocument =
#include "openapi.yaml.inc"
      ;
  return typed_response("application/yaml", kDocument);
}

}  // namespace

void add_server_routes(Router& router, Api& api) {
  router.add({.method = "GET",
              .pattern = "/api/v1/time",
              .audience = Audience::guest,
              .handler = with_api(api, time)});
  router.add({.method = "GET",
              .pattern = "/api/v1/server",
              .audience = Audience::guest,
              .handler = with_api(api, describe_server)});
  router.add({.method = "GET",
              .pattern = "/api/v1/qr.svg",
              .audience = Audience::guest,
              .handler = with_api(api, qr_code)});
  router.add({.method = "GET",
              .pattern = "/api/v1/openapi.yaml",
              .audience = Audience::anyone,
              .handler = with_api(api, openapi)});
  router.add({.method = "POST",
              .pattern = "/api/v1/login",
              .audience = Audience::anyone,
              .body = Body::json,
              .handler = with_api(api, login)});
}

}  // namespace chartd::server
