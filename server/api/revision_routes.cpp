#include <fmt/core.h>

#include "common/base/byte_stream.hpp"
#include "common/base/json_fields.hpp"
#include "common/derive/diff/revision_diff.hpp"
#include "common/derive/fix/fix.hpp"
#include "server/api/derived_reply.hpp"
#include "server/api/query_options.hpp"
#include "server/api/stored_chart.hpp"
#include "server/library/description.hpp"
#include "server/sources/sources.hpp"

namespace chartd::server {
namespace {

Response diff(Api& api, const Request& request, const StoredChart& chart) {
  const Result<Language> language = language_of(request);
  if (!language) return error_response(language.error());
  if (!request.query("from")) {
    return error_response(
        {400, "bad-parameter", "?from= must be the id of the chart to compare with."});
  }
  const auto from = api.library->find(std::string(*request.query("from")));
  if (!from) return error_response(from.error());
  const auto derive = [&api, from = (*from)->id, to = chart.id, language](
                          TempFile& out, const std::stop_token& stop) {
    const auto read = [](const InspectRequest& revision) { return inspect_for_diff(revision); };
    return read_stored(api, read, from, {}, stop).and_then([&](const Inspection& before) {
      return read_stored(api, read, to, {}, stop).map([&](const Inspection& after) {
        out.append(revision_diff_json(diff_revisions(before, after), *language) + "\n");
      });
    });
  };
  const std::string name = fmt::format("diff-{}-{}.json", (*from)->id, static_cast<int>(*language));
  return derived_json_reply(api, request, {chart.id, name}, derive);
}

// Each import makes a new entry in Phira, so the name tells the revisions apart.
Response phira_package(Api& api, const Request& request, const StoredChart& chart) {
  const auto derive = [&api, chart](TempFile& out, const std::stop_token& stop) -> Result<> {
    const Result<InspectRequest> input = stored_request(api, chart.id, {}, stop);
    if (!input) return tl::unexpected(input.error());
    const TempFile fixed(api.library->folder().incoming());
    const FixResult result =
        fix_for_phira({*input, fixed.path(), fmt::format(" r{}", chart.revision)});
    if (stop.stop_requested()) return tl::unexpected(out_of_time_error());
    if (!result.is_written) return tl::unexpected(unreadable_package_error());
    ByteStream(file_source(fixed.path())).drain([&](std::string_view bytes) { out.append(bytes); });
    return {};
  };
  return derived_reply(api, request, {chart.id, fmt::format("phira-{}.pez", chart.revision)},
                       {.content_type = "application/octet-stream",
                        .attachment_name = download_name(chart, "-phira.pez")},
                       derive);
}

Response sources(Api& api, const Request& request) {
  constexpr std::array kStates{"waiting", "ok", "error"};
  const Result<Language> language = language_of(request);
  if (!language) return error_response(language.error());
  Json list = Json::array();
  for (const auto& [kind, place, status] : api.sources.list()) {
    const std::string& report = status.reports.at(static_cast<std::size_t>(*language));
    list.push_back({{"kind", kind},
                    {"source", place},
                    {"state", kStates.at(static_cast<std::size_t>(status.state))},
                    {"message", status.message},
                    {"chart", status.chart.empty() ? Json() : Json(status.chart)},
                    {"report", report.empty() ? Json() : Json::parse(report)}});
  }
  return json_response(dump({{"sources", std::move(list)}}));
}

}  // namespace

void add_revision_routes(Router& router, Api& api) {
  router.add(
      {"GET", "/api/v1/charts/{id}/diff", Audience::guest, Body::none, with_chart(api, diff)});
  router.add({"GET", "/api/v1/charts/{id}/phira.pez", Audience::guest, Body::none,
              with_chart(api, phira_package)});
  router.add({"GET", "/api/v1/sources", Audience::host, Body::none, with_api(api, sources)});
}

}  // namespace chartd::server
