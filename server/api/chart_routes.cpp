#include "common/base/iso_time.hpp"
#include "common/base/json_fields.hpp"
#include "server/api/chart_handlers.hpp"
#include "server/api/query_options.hpp"
#include "server/playtest/hand_over.hpp"

namespace chartd::server {
namespace {

constexpr std::int64_t kUsualPage = 100;
constexpr std::int64_t kLargestPage = 1000;

Json chart_json(const StoredChart& chart) {
  Json json = to_json(chart.description);
  json.update({{"id", chart.id},
               {"series", chart.series},
               {"revision", chart.revision},
               {"source", chart.source},
               {"pinned", chart.pinned},
               {"uploaded_at", iso_time(chart.uploaded_at)},
               {"size", chart.size}});
  return json;
}

Outcome<ChartFilter> filter_of(const Request& request) {
  const auto limit = count_of(request, "limit", INT64_MAX);
  if (!limit) return tl::unexpected(limit.error());
  if (*limit == 0) {
    return tl::unexpected(bad_parameter("limit", {"at least 1", "至少为 1"}));
  }
  const auto after = count_of(request, "after", INT64_MAX);
  if (!after) {
    return tl::unexpected(
        bad_parameter("after", {"the \"next\" of an earlier page", "上一页给出的“next”"}));
  }
  ChartFilter filter{.before_number = *after,
                     .limit = std::min(limit->value_or(kUsualPage), kLargestPage)};
  if (const auto series = request.query("series")) filter.series = *series;
  if (const auto words = request.query("q")) filter.words = *words;
  return filter;
}

Response list(Api& api, const Request& request) {
  Outcome<ChartFilter> filter = filter_of(request);
  if (!filter) return error_response(filter.error());
  const auto page = static_cast<std::size_t>(filter->limit);
  filter->limit += 1;  // one chart more shows whether a page follows
  const auto found =
      api.library->store().read([&](auto& db) { return catalogue::list(db, *filter); });
  Json charts = Json::array();
  for (std::size_t i = 0; i < std::min(page, found.size()); ++i)
    charts.push_back(chart_json(found[i]));
  const auto current = api.library->current();
  return json_response(dump(
      {{"charts", std::move(charts)},
       {"current", current ? Json(current->id) : Json()},
       {"next", found.size() > page ? Json(std::to_string(found[page - 1].number)) : Json()}}));
}

Response show(Api& api, const Request& /*request*/, const StoredChart& chart) {
  Json json = chart_json(chart);
  json["files"] = Json::array();
  for (const StoredFile& file :
       api.library->store().read([&](Database& db) { return catalogue::files_of(db, chart.id); })) {
    json["files"].push_back({{"name", file.name}, {"size", file.size}, {"sha256", file.sha256}});
  }
  return json_response(dump(json));
}

Response show_after(Api& api, const Request& request, const std::string& id,
                    const Outcome<>& change) {
  const auto chart = change.and_then([&] { return api.library->find(id); });
  return chart ? show(api, request, **chart) : error_response(chart.error());
}

Response make_current(Api& api, const Request& request) {
  const auto id = decode_or_fail(ErrorCode::bad_request, request.body,
                                 [](auto body) { return body.text("id"); });
  if (!id) return error_response(id.error());
  return show_after(api, request, *id, api.library->set_current(*id));
}

Response pin(Api& api, const Request& request) {
  const auto pinned = decode_or_fail(ErrorCode::bad_request, request.body,
                                     [](auto body) { return body.boolean("pinned"); });
  if (!pinned) return error_response(pinned.error());
  const std::string& id = request.parameters.at(0);
  return show_after(api, request, id, api.library->set_pinned(id, *pinned));
}

Response remove(Api& api, const Request& request) {
  hand_over_feedback(*api.library, request.parameters.at(0));
  const Outcome<> removed = api.library->remove(request.parameters.at(0));
  return removed ? no_content_response() : error_response(removed.error());
}

}  // namespace

void add_chart_routes(Router& router, Api& api) {
  const std::string chart = "/api/v1/charts/{id}";
  router.add({.method = "GET",
              .pattern = "/api/v1/charts",
              .audience = Audience::guest,
              .handler = with_api(api, Queue::disk, list)});
  router.add({.method = "PUT",
              .pattern = "/api/v1/charts/current",
              .audience = Audience::host,
              .body = Body::json,
              .handler = with_api(api, Queue::disk, make_current)});
  router.add({.method = "GET",
              .pattern = chart,
              .audience = Audience::guest,
              .handler = with_chart(api, show)});
  router.add({.method = "PATCH",
              .pattern = chart,
              .audience = Audience::host,
              .body = Body::json,
              .handler = with_api(api, Queue::disk, pin)});
  router.add({.method = "DELETE",
              .pattern = chart,
              .audience = Audience::host,
              .handler = with_api(api, Queue::disk, remove)});
}

}  // namespace chartd::server
