#include "server/api/chart_handlers.hpp"
#include "server/api/query_options.hpp"
#include "server/http/file_reply.hpp"
#include "server/http/upload.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

CheckRequest check_of(const Request& request, const ReportQuery& query,
                      const Cancellation& cancellation) {
  return {.speed_model = query.speed_model,
          .options = query.options,
          .file_name = request.upload->name(),
          .cancellation = cancellation,
          .is_deep = query.is_deep};
}

/// The report alone decides between 422 and success.
Response report_reply(const Report& report, Language language, HttpStatus if_ok) {
  return json_response(report_json(report, language),
                       report.ok ? if_ok : HttpStatus::unprocessable_entity);
}

Response validate(Api& api, const Request& request) {
  const Outcome<ReportQuery> query = report_query_of(request);
  if (!query) return error_response(query.error());
  return on(Queue::validation, [&api, &request, query](const Cancellation& cancellation) {
    const Report report = api.publisher.validate(request.upload->file().finish(),
                                                 check_of(request, *query, cancellation));
    return report_reply(report, query->language, HttpStatus::ok);
  });
}

Response publish(Api& api, const Request& request, const ReportQuery& query, const Arrival& arrival,
                 const Cancellation& cancellation) {
  HashedFileWriter& file = request.upload->file();
  file.start_sync();
  const Outcome<Verdict> verdict =
      api.publisher.publish(file.finish(), check_of(request, query, cancellation), arrival);
  if (!verdict) return error_response(verdict.error());
  const std::optional<Library::Added>& added = verdict->added;
  Response response = report_reply(verdict->report, query.language,
                                   added && added->is_new ? HttpStatus::created : HttpStatus::ok);
  if (added) {
    response.add_header("Location", "/api/v1/charts/" + added->chart.id);
  } else {
    log_refused_upload(request.client.to_string(), first_error_of(verdict->report));
  }
  return response;
}

/// What the host's `rule_severity` makes an error, a guest's `?ignore=` must not let in.
void keep_hosts_errors(ReportOptions& options, const CheckSettings& settings) {
  const Findings severities = empty_findings(settings);
  std::erase_if(options.ignore, [&](const std::string& id) {
    return severities.severity(find_rule(id)->rule) == Severity::error;
  });
}

Response upload(Api& api, const Request& request) {
  Outcome<ReportQuery> query = report_query_of(request);
  if (!query) return error_response(query.error());
  if (!request.is_host) keep_hosts_errors(query->options, api.settings.check);
  const Arrival arrival{.source = std::string(request.query("source").value_or(kUploaded)),
                        .series = std::string(request.query("series").value_or("")),
                        .is_from_guest = !request.is_host};
  // A watched revision makes room for itself by pruning, which only the host may cause.
  if (arrival.source != kUploaded && (arrival.source != kWatched || !request.is_host)) {
    return error_response(
        bad_parameter("source", {"upload, or for the host watch", "upload；主机也可用 watch"}));
  }
  return on(Queue::validation, [&api, &request, query, arrival](const Cancellation& cancellation) {
    return publish(api, request, *query, arrival, cancellation);
  });
}

// Android renames a download of the type application/zip to end in .zip.
Response package_reply(Api& api, const Request& request, const StoredChart& chart,
                       std::string name) {
  const FileLabel label{.content_type = "application/octet-stream",
                        .etag = chart.id,
                        .attachment_name = std::move(name)};
  if (auto unchanged = conditional_answer(request, label)) return std::move(*unchanged);
  Outcome<Content> zip = api.library->open(chart);
  return zip ? file_reply(request, std::move(*zip), label) : error_response(zip.error());
}

Response download_current(Api& api, const Request& request) {
  const auto chart = api.library->find("current");
  return chart ? package_reply(api, request, **chart, "test.pez") : error_response(chart.error());
}

Response download(Api& api, const Request& request, const StoredChart& chart) {
  return package_reply(api, request, chart, download_name(chart, ".pez"));
}

}  // namespace

void add_validation_routes(Router& router, Api& api) {
  router.add({.method = "POST",
              .pattern = "/api/v1/validate",
              .audience = Audience::guest,
              .body = Body::file,
              .handler = with_api(api, validate),
              .is_read_only = true});
}

void add_package_routes(Router& router, Api& api) {
  router.add({.method = "GET",
              .pattern = "/test.pez",
              .audience = Audience::guest,
              .handler = with_api(api, download_current)});
  for (const char* method : {"PUT", "POST"}) {
    router.add({.method = method,
                .pattern = "/test.pez",
                .audience = Audience::uploader,
                .body = Body::file,
                .handler = with_api(api, upload)});
  }
  router.add({.method = "GET",
              .pattern = "/api/v1/charts/{id}/package.pez",
              .audience = Audience::guest,
              .handler = with_chart(api, download)});
}

}  // namespace chartd::server
