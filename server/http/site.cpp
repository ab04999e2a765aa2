#include "server/http/site.hpp"

#include "server/http/upload.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

Outcome<> check_json_size(std::uint64_t bytes) {
  if (bytes <= kMiB) return {};
  return fail(ErrorCode::body_too_large, {"The body is over 1 MiB, the limit for all but packages.",
                                          "请求体超过了 1 MiB；只有谱面包可以更大。"});
}

Outcome<> keep_slot(Slot& slot, Outcome<Slot> taken) {
  if (!taken) return tl::unexpected(taken.error());
  slot = std::move(*taken);
  return {};
}

Outcome<> apply_address_limits(Site& site, const Request& request, ConnectionSlots& slots) {
  slots.address = {};
  if (request.is_host) return {};
  return keep_slot(slots.address, site.limits.take_connection(request.client)).and_then([&] {
    return site.limits.take_request(request.client, site.clock.now());
  });
}

Outcome<> prepare_upload(Site& site, Request& request, std::optional<std::uint64_t> content_length,
                         ConnectionSlots& slots) try {
  if (site.queues.is_full(Queue::validation, requester_of(site, request))) {
    return tl::unexpected(queue_full_failure(Queue::validation));
  }
  // Replicas behind a proxy are bounded by their queue alone.
  if (!request.is_host && !site.settings.validate_only) {
    Outcome<> taken = keep_slot(slots.upload, site.limits.take_upload(request.client));
    if (!taken) return taken;
  }
  request.upload =
      std::make_shared<Upload>(site.upload_folder, site.settings.check.limits.max_upload_bytes);
  return request.upload->expect(request.header("content-type").value_or(""), content_length);
} catch (const std::exception& failure) {
  return tl::unexpected(failure_of(failure));
}

Response answer_without_route(const Site& site, const Request& request) {
  const std::string allowed = site.router.allowed_methods(request);
  if (allowed.empty() && site.settings.validate_only) {
    return error_response(ErrorCode::not_found,
                          {"This server only validates: POST a package to /api/v1/validate.",
                           "此服务器只做校验：请把谱面包 POST 到 /api/v1/validate。"});
  }
  if (allowed.empty()) {
    return error_response(ErrorCode::not_found,
                          {"There is no such route. /api/v1/openapi.yaml lists them.",
                           "没有这个路径。所有路径见 /api/v1/openapi.yaml。"});
  }
  if (request.method != "OPTIONS") {
    return error_response(ErrorCode::method_not_allowed,
                          say("This route takes {}.", "此路径接受 {}。", allowed))
        .with("Allow", allowed);
  }
  Response options = no_content_response().with("Allow", allowed);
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
  if (!request.is_from_this_machine) site.on_other_device();
  const Route* route = site.router.find(request);
  Outcome<> allowed = apply_address_limits(site, request, slots);
  if (allowed) allowed = site.access.check_host(request);
  if (allowed && route == nullptr) return {.answer = answer_without_route(site, request)};
  if (allowed) allowed = site.access.authorize(request, *route);
  if (allowed) {
    allowed = route->body == Body::file ? prepare_upload(site, request, content_length, slots)
                                        : check_json_size(content_length.value_or(0));
  }
  if (allowed) return {.route = route};
  return {.route = route, .answer = error_response(allowed.error())};
}

Outcome<> take_body(const Route& route, Request& request, std::string_view bytes) try {
  if (route.body == Body::file) return request.upload->write(bytes);
  request.body += bytes;
  return check_json_size(request.body.size());
} catch (const std::exception& failure) {
  return tl::unexpected(failure_of(failure));
}

Response answer(Admission& admission, const Request& request) try {
  if (admission.answer) return std::move(*admission.answer);
  if (request.upload) {
    const Outcome<> complete = request.upload->check_complete();
    if (!complete) return error_response(complete.error());
  }
  return admission.route->handler(request);
} catch (const std::exception& failure) {
  return error_response(failure_of(failure));
}

Requester requester_of(const Site& site, const Request& request) {
  if (request.is_host && !site.settings.validate_only) return {};
  return {.guest = request.client.to_string()};
}

void add_cors_headers(const Site& site, const Request& request, Response& response) {
  if (site.settings.cors_origins.empty()) return;
  response.add_header("Vary", "Origin");
  if (const auto origin = site.access.readable_by(request)) {
    response.add_header("Access-Control-Allow-Origin", *origin);
    response.add_header("Access-Control-Expose-Headers", "ETag, Content-Range, Retry-After");
  }
}

void record_request(Site& site, const Request& request, const Route* route,
                    const Response& response, Traffic traffic) {
  const auto status = static_cast<int>(response.status);
  site.metrics.count_request(route != nullptr ? std::string_view(route->pattern) : "none", status);
  if (site.settings.log_requests) {
    log_request({.client = request.client.to_string(),
                 .method = request.method,
                 .path = request.path(),
                 .status = status,
                 .bytes = traffic.body_bytes,
                 .duration = site.clock.now() - traffic.began});
  } else if (response.failure && route != nullptr && route->audience == Audience::uploader) {
    // A quiet log still shows each upload that was refused.
    log_refused_upload(request.client.to_string(), response.failure->message);
  }
}

}  // namespace chartd::server
