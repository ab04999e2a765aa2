#include "common/base/iso_time.hpp"
#include "common/protocol/message_json.hpp"
#include "server/api/query_options.hpp"
#include "server/api/stored_chart.hpp"

namespace chartd::server {
namespace {

constexpr std::int64_t kUsualPage = 100;
constexpr std::int64_t kLargestPage = 1000;

Json chart_json(const StoredChart& chart) {
  Json json = Json::parse(chart.details);
  json.update({{"id", chart.id},
               {"series", chart.series},
               {"revision", chart.revision},
               {"source", chart.source},
               {"pinned", chart.pinned},
               {"uploaded_at", iso_time(chart.uploaded_at)},
               {"size", chart.size}});
  return json;
}

Result<ChartFilter> filter_of(const Request& request) {
  const auto limit = count_of(request, "limit", INT64_MAX);
  if (!limit) return tl::unexpected(limit.error());
  if (*limit == 0) return refuse(400, "bad-parameter", "?limit= must be at least 1.");
  const auto after = count_of(request, "after", INT64_MAX);
  if (!after)
    return refuse(400, "bad-parameter", "?after= must be the \"next\" of an earlier page.");
  ChartFilter filter{.before_number = *after,
                     .limit = std::min(limit->value_or(kUsualPage), kLargestPage)};
  if (const auto series = request.query("series")) filter.series = *series;
  if (const auto words = request.query("q")) filter.words = *words;
  return filter;
}

Response list(Api& api, const Request& request) {
  Result<ChartFilter> filter = filter_of(request);
  if (!filter) return error_response(filter.error());
  const auto page = static_cast<std::size_t>(filter->limit++);  // one more shows if a page follows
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
                    const Result<>& change) {
  const auto chart = change.and_then([&] { return api.library->find(id); });
  return chart ? show(api, request, **chart) : error_response(chart.error());
}

Response make_current(Api& api, const Request& request) {
  const auto id =
      decode_fields(request.body, "bad-request", [](auto body) { return body.text("id"); });
  if (!id) return error_response(id.error());
  return show_after(api, request, *id, api.library->set_current(*id));
}

Response pin(Api& api, const Request& request) {
  const auto pinned =
      decode_fields(request.body, "bad-request", [](auto body) { return body.boolean("pinned"); });
  if (!pinned) return error_response(pinned.error());
  const std::string& id = request.parameters.at(0);
  return show_after(api, request, id, api.library->set_pinned(id, *pinned));
}

Response remove(Api& api, const Request& request) {
  const Result<> removed = api.library->remove(request.parameters.at(0));
  return removed ? Response{.status = 204} : error_response(removed.error());
}

}  // namespace

void add_chart_routes(Router& router, Api& api) {
  const std::string chart = "/api/v1/charts/{id}";
  router.add(
      {"GET", "/api/v1/charts", Audience::guest, Body::none, with_api(api, Lane::disk, list)});
  router.add({"PUT", "/api/v1/charts/current", Audience::host, Body::json,
              with_api(api, Lane::disk, make_current)});
  router.add({"GET", chart, Audience::guest, Body::none, with_chart(api, show)});
  router.add({"PATCH", chart, Audience::host, Body::json, with_api(api, Lane::disk, pin)});
  router.add({"DELETE", chart, Audience::host, Body::none, with_api(api, Lane::disk, remove)});
}

}  // namespace chartd::server
