#include <fmt/compile.h>

#include "common/protocol/message_json.hpp"
#include "server/api/api.hpp"
#include "server/api/qr_code.hpp"
#include "server/api/query_options.hpp"
#include "server/app/banner.hpp"

namespace chartd::server {
namespace {

Response time(Api& api, const Request& /*request*/) {
  return json_response(fmt::format(FMT_COMPILE("{{\"epoch\":\"{}\",\"server_us\":{}}}\n"),
                                   api.clock.epoch(), to_us(api.clock.now())));
}

/// A public address stands in for the machine's own, which are then the host's business alone.
Result<std::vector<std::string>> urls_for(const Api& api, const Request& request) {
  std::vector<std::string> urls = guest_urls(api.settings, api.port);
  if (!request.is_host && !api.settings.public_url.empty()) urls.resize(1);
  const std::string_view room = request.query("room").value_or(kMainRoom);
  if (room == kMainRoom) return urls;
  if (const Result<> valid = check_room_name(room); !valid) return tl::unexpected(valid.error());
  const std::string parameter = api.settings.guest_code.empty() ? "?room=" : "&room=";
  for (std::string& url : urls) url += parameter + std::string(room);
  return urls;
}

Response describe(Api& api, const Request& request) {
  const auto urls = urls_for(api, request);
  if (!urls) return error_response(urls.error());
  return json_response(dump({{"version", CHARTD_VERSION},
                             {"host", request.is_host},
                             {"can_upload", request.is_host || api.settings.open_uploads},
                             {"urls", *urls}}));
}

Response qr_code(Api& api, const Request& request) {
  const auto urls = urls_for(api, request);
  if (!urls) return error_response(urls.error());
  const auto index = count_of(request, "url", std::ssize(*urls) - 1);
  if (!index) return error_response(index.error());
  return typed_response("image/svg+xml", qr_svg(urls->at(index->value_or(0))))
      .with("Cache-Control", "no-store");
}

Response login(Api& api, const Request& request) {
  const auto token =
      decode_fields(request.body, "bad-request", [](auto body) { return body.text("token"); });
  if (!token) return error_response(token.error());
  if (!api.access.is_token(*token)) {
    return error_response(
        {401, "token-wrong", "This is not the host's token. chartd --print-token shows the link."});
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
  router.add({"GET", "/api/v1/time", Audience::guest, Body::none, with_api(api, time)});
  router.add({"GET", "/api/v1/server", Audience::guest, Body::none, with_api(api, describe)});
  router.add({"GET", "/api/v1/qr.svg", Audience::guest, Body::none, with_api(api, qr_code)});
  router.add({"GET", "/api/v1/openapi.yaml", Audience::anyone, Body::none, with_api(api, openapi)});
  router.add({"POST", "/api/v1/login", Audience::anyone, Body::json, with_api(api, login)});
}

}  // namespace chartd::server
