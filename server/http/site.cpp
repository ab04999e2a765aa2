#include "server/http/site.hpp"

#include <fmt/core.h>

#include "server/http/upload.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kMaxJsonBytes = 1024 * 1024;

Result<> check_json_size(std::uint64_t bytes) {
  if (bytes <= kMaxJsonBytes) return {};
  return refuse(413, "limit-exceeded", "The body is over 1 MiB, the limit for all but packages.");
}

Result<> take_slot(Slot& slot, Result<Slot> taken) {
  if (!taken) return tl::unexpected(taken.error());
  slot = std::move(*taken);
  return {};
}

Result<> apply_address_limits(Site& site, const Request& request, ConnectionSlots& slots) {
  slots.address = {};
  if (request.is_host) return {};
  return take_slot(slots.address, site.limits.take_connection(request.client)).and_then([&] {
    return site.limits.take_request(request.client, site.clock.now());
  });
}

Result<> prepare_upload(Site& site, Request& request, std::optional<std::uint64_t> content_length,
                        ConnectionSlots& slots) try {
  if (site.lanes.is_full(Lane::validation)) return tl::unexpected(queue_full_error());
  // Replicas behind a proxy are bounded by their queue alone.
  if (!request.is_host && !site.settings.validate_only) {
    auto taken = take_slot(slots.upload, site.limits.take_upload(request.client));
    if (!taken) return taken;
  }
  request.upload =
      std::make_shared<Upload>(site.upload_folder, site.settings.check.limits.max_upload_bytes);
  return request.upload->expect(request.header("content-type").value_or(""), content_length);
} catch (const std::exception& failure) {
  return tl::unexpected(internal_error(failure));
}

Response answer_without_route(const Site& site, const Request& request) {
  const std::string allowed = site.router.allowed_methods(request);
  if (allowed.empty()) {
    return error_response({404, "not-found",
                           site.settings.validate_only
                               ? "This server only validates: POST a package to /api/v1/validate."
                               : "There is no such route. /api/v1/openapi.yaml lists them."});
  }
  if (request.method != "OPTIONS") {
    return error_response({405, "method-not-allowed", "This route takes " + allowed + "."})
        .with("Allow", allowed);
  }
  Response options = Response{.status = 204}.with("Allow", allowed);
  if (!site.access.readable_by(request)) return options;
  return std::move(options)
      .with("Access-Control-Allow-Methods", "GET, HEAD, POST")
      .with("Access-Control-Allow-Headers", "Content-Type, Range, If-Range, If-None-Match")
      .with("Access-Control-Max-Age", "7200");
}

}  // namespace

Admission admit(Site& site, Request& request, std::optional<std::uint64_t> content_length,
                ConnectionSlots& slots) {
  site.access.identify(request);
  const Route* route = site.router.find(request);
  Result<> allowed = apply_address_limits(site, request, slots);
  if (allowed) allowed = site.access.check_host(request);
  if (allowed && route == nullptr) return {route, answer_without_route(site, request)};
  if (allowed) allowed = site.access.authorize(request, *route);
  if (allowed) {
    allowed = route->body == Body::file ? prepare_upload(site, request, content_length, slots)
                                        : check_json_size(content_length.value_or(0));
  }
  if (allowed) return {route};
  return {route, error_response(allowed.error())};
}

Result<> take_body(const Route& route, Request& request, std::string_view bytes) try {
  if (route.body == Body::file) return request.upload->write(bytes);
  request.body += bytes;
  return check_json_size(request.body.size());
} catch (const std::exception& failure) {
  return tl::unexpected(internal_error(failure));
}

Response handle(const Route& route, const Request& request) try {
  if (request.upload) {
    if (const Result<> whole = request.upload->finish(); !whole)
      return error_response(whole.error());
  }
  return route.handler(request);
} catch (const std::exception& failure) {
  return error_response(internal_error(failure));
}

ApiError queue_full_error() {
  return {503, "queue-full",
          "Too many validations are waiting (the setting max_queued_validations). Try again."};
}

void add_cors_headers(const Site& site, const Request& request, Response& response) {
  if (site.settings.cors_origins.empty()) return;
  response.add_header("Vary", "Origin");
  if (const auto origin = site.access.readable_by(request)) {
    response.add_header("Access-Control-Allow-Origin", *origin);
    response.add_header("Access-Control-Expose-Headers", "ETag, Content-Range, Retry-After");
  }
}

}  // namespace chartd::server
