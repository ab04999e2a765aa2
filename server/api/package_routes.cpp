#include "server/api/query_options.hpp"
#include "server/api/stored_chart.hpp"
#include "server/http/file_reply.hpp"
#include "server/library/description.hpp"

namespace chartd::server {
namespace {

Response validate(Api& api, const Request& request) {
  const Result<CheckRequest> check = check_request_of(request);
  if (!check) return error_response(check.error());
  return on(Lane::validation, [&api, &request, check](const std::stop_token& stop) {
    Verdict verdict = api.publisher.validate(*request.upload, *check, stop);
    return json_response(std::move(verdict.report), verdict.passed ? 200 : 422);
  });
}

Response upload(Api& api, const Request& request) {
  const Result<CheckRequest> check = check_request_of(request);
  if (!check) return error_response(check.error());
  Arrival arrival{.source = std::string(request.query("source").value_or("upload")),
                  .series = std::string(request.query("series").value_or(""))};
  // A watched revision makes room for itself by pruning, which only the host may cause.
  if (arrival.source != "upload" && (arrival.source != "watch" || !request.is_host)) {
    return error_response(
        {400, "bad-parameter", "?source= must be upload, or for the host watch."});
  }
  return on(Lane::validation, [&api, &request, check, arrival](const std::stop_token& stop) {
    Result<Verdict> verdict = api.publisher.publish(*request.upload, *check, arrival, stop);
    if (!verdict) return error_response(verdict.error());
    if (!verdict->added) return json_response(std::move(verdict->report), 422);
    return json_response(std::move(verdict->report), verdict->added->is_new ? 201 : 200)
        .with("Location", "/api/v1/charts/" + verdict->added->chart.id);
  });
}

// Android renames a download of the type application/zip to end in .zip.
Response package_reply(Api& api, const Request& request, const std::string& id, std::string name) {
  const FileLabel label{
      .content_type = "application/octet-stream", .etag = id, .attachment_name = std::move(name)};
  if (auto unchanged = not_modified(request, label)) return std::move(*unchanged);
  auto file = open_if_present(api.library->folder().package(id));
  if (!file) return error_response(missing_package_error(api, id));
  return file_reply(request, std::move(*file), label);
}

Response download_current(Api& api, const Request& request) {
  const auto chart = api.library->find("current");
  return chart ? package_reply(api, request, (*chart)->id, "test.pez")
               : error_response(chart.error());
}

Response download(Api& api, const Request& request, const StoredChart& chart) {
  return package_reply(api, request, chart.id, download_name(chart, ".pez"));
}

}  // namespace

void add_validation_routes(Router& router, Api& api) {
  router.add(
      {"POST", "/api/v1/validate", Audience::guest, Body::file, with_api(api, validate), true});
}

void add_package_routes(Router& router, Api& api) {
  router.add({"GET", "/test.pez", Audience::guest, Body::none, with_api(api, download_current)});
  for (const char* method : {"PUT", "POST"}) {
    router.add({method, "/test.pez", Audience::uploader, Body::file, with_api(api, upload)});
  }
  router.add({"GET", "/api/v1/charts/{id}/package.pez", Audience::guest, Body::none,
              with_chart(api, download)});
}

}  // namespace chartd::server
