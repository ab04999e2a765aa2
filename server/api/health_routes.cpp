#include <fmt/core.h>

#include "server/api/api.hpp"

namespace chartd::server {
namespace {

std::string room_metrics(const RoomHub& hub) {
  std::string members =
      metric_heading("chartd_room_members", "gauge", "Members of a room who are connected.");
  std::string errors = metric_heading("chartd_room_sync_error_seconds", "gauge",
                                      "The largest clock error bound among them.");
  for (const Room* room : hub.rooms()) {
    int connected = 0;
    Micros worst{};
    for (const Member& member : room->roster(SIZE_MAX).members) {
      if (!member.connected) continue;
      ++connected;
      worst = std::max(worst, member.status.error_bound.value_or(Micros()));
    }
    members += fmt::format("chartd_room_members{{room=\"{}\"}} {}\n", room->name(), connected);
    errors += fmt::format("chartd_room_sync_error_seconds{{room=\"{}\"}} {}\n", room->name(),
                          to_seconds(worst));
  }
  return members + errors;
}

Response metrics(Api& api, const Request& /*request*/) {
  constexpr const char* kType = "text/plain; version=0.0.4; charset=utf-8";
  std::string text = api.metrics.text();
  text += single_metric("chartd_validation_queue", "gauge", "Validations that run or wait.",
                        api.queues.job_count(Queue::validation));
  if (api.library == nullptr) return typed_response(kType, text);
  text += single_metric("chartd_stored_bytes", "gauge", "Bytes of all stored packages.",
                        static_cast<double>(api.library->packages().bytes()));
  return on(Queue::rooms,
            [&api, text] { return typed_response(kType, text + room_metrics(*api.rooms)); });
}

Response health(Api& /*api*/, const Request& /*request*/) {
  return json_response(R"({"status":"ok","version":")" CHARTD_VERSION R"("})");
}

}  // namespace

void add_health_routes(Router& router, Api& api) {
  router.add({.method = "GET",
              .pattern = "/healthz",
              .audience = Audience::anyone,
              .handler = with_api(api, health)});
  router.add({.method = "GET",
              .pattern = "/metrics",
              .audience = Audience::guest,
              .handler = with_api(api, metrics)});
}

}  // namespace chartd::server
