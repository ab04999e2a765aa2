#include <memory>

#include "common/base/sha256.hpp"
#include "common/derive/diff/revision_diff.hpp"
#include "server/api/chart_handlers.hpp"
#include "server/api/derived_reply.hpp"
#include "server/api/query_options.hpp"
#include "server/api/series_replies.hpp"
#include "server/library/deep_check.hpp"
#include "server/library/derivations.hpp"
#include "server/library/stored_package.hpp"

namespace chartd::server {
namespace {

Response json_file_reply(Api& api, const Request& request, Derivation derivation) {
  return compressible_reply(
      api, request, std::move(derivation),
      {.content_type = "application/json", .vary = "Accept-Encoding, Accept-Language"});
}

/// It is a download, and sandboxed like every file that is made from a package.
Response report_page(const Request& request, const StoredChart& chart, Language language,
                     const Report& report, std::span<const ReportedSpot> spots) {
  const auto html = std::make_shared<const std::string>(report_html(report, spots, language));
  return file_reply(request, Content(html),
                    {.content_type = "text/html; charset=utf-8",
                     .etag = sha256_hex(*html),
                     .attachment_name = download_name(chart, "-report.html"),
                     .vary = "Accept-Language"})
      .with("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'");
}

Response report_with_options(Api& api, const Request& request, const StoredChart& chart,
                             const ReportQuery& query, const Cancellation& cancellation) {
  Outcome<InspectRequest> stored = stored_request(
      {.library = *api.library, .id = chart.id, .stop = cancellation.stop}, query.speed_model);
  if (!stored) return error_response(stored.error());
  StoredMediaCache cache(api.library->derived(), StoredMediaCache::Access::read_and_write);
  stored->timeout = cancellation.timeout;
  stored->is_deep = query.is_deep;
  stored->media_cache = &cache;
  Report report = make_report(inspect(*stored), query.options);
  if (request.query("format") == "html") {
    return with_trouble_spots(
        api, chart, std::move(report),
        std::bind_front(report_page, std::cref(request), chart, query.language));
  }
  return json_response(report_json(report, query.language));
}

Response report(Api& api, const Request& request, const StoredChart& chart) {
  const Outcome<ReportQuery> query = report_query_of(request);
  if (!query) return error_response(query.error());
  const std::string_view format = request.query("format").value_or("json");
  if (format != "json" && format != "html") {
    return error_response(bad_parameter("format", {"json or html", "json 或 html"}));
  }
  const ReportOptions& options = query->options;
  if (format == "json" && !query->speed_model && !options.strict && !options.target_phira &&
      options.ignore.empty()) {
    return json_file_reply(api, request,
                           query->is_deep
                               ? derive::deep_report(*api.library, chart, query->language)
                               : derive::report(*api.library, chart.id, query->language));
  }
  // Options combine in too many ways to cache.
  return on(Queue::derivation, [&api, &request, chart, query](const Cancellation& cancellation) {
    try {
      Response response = report_with_options(api, request, chart, *query, cancellation);
      if (api.library->find(chart.id)) return response;
    } catch (const std::exception&) {
      if (api.library->find(chart.id)) throw;
    }
    return error_response(removed_meanwhile_failure());
  });
}

Response floor_table(Api& api, const Request& request, const StoredChart& chart) {
  const Outcome<SpeedModelChoice> model = speed_model_of(request);
  if (!model) return error_response(model.error());
  return json_file_reply(api, request, derive::floor_table(*api.library, chart.id, *model));
}

Response diff(Api& api, const Request& request, const StoredChart& chart) {
  const Outcome<Language> language = checked_language_of(request);
  if (!language) return error_response(language.error());
  const auto from_id = request.query("from");
  if (!from_id) {
    return error_response(
        bad_parameter("from", {"the id of the chart to compare with", "用于比较的谱面的 id"}));
  }
  const std::string_view match = request.query("match").value_or("index");
  if (match != "index" && match != "content") {
    return error_response(bad_parameter("match", {"index or content", "index 或 content"}));
  }
  const LinePairing pairing = match == "content" ? LinePairing::content : LinePairing::index;
  const auto from = api.library->find(std::string(*from_id));
  if (!from) return error_response(from.error());
  return json_file_reply(api, request,
                         derive::diff(*api.library, (*from)->id, chart.id, pairing, *language));
}

Response phira_package(Api& api, const Request& request, const StoredChart& chart) {
  return derived_reply(api, request, derive::phira_package(*api.library, chart),
                       {.content_type = "application/octet-stream",
                        .attachment_name = download_name(chart, "-phira.pez")});
}

Response file_by_name(Api& api, const Request& request, const StoredChart& chart) {
  const auto file = api.library->store().read(
      [&](Database& db) { return catalogue::file_named(db, chart.id, request.parameters.at(1)); });
  if (!file) {
    return error_response(ErrorCode::file_not_found,
                          {"The package has no such file. The chart's \"files\" lists them.",
                           "谱面包中没有这个文件。所有文件见该谱面的“files”。"});
  }
  return blob_reply(api, request, *file, /*is_immutable=*/false);
}

Response file_by_hash(Api& api, const Request& request, const StoredFile& file) {
  return blob_reply(api, request, file, /*is_immutable=*/true);
}

Response player_table(Api& api, const Request& request, const StoredChart& chart) {
  const Outcome<SpeedModelChoice> model = speed_model_of(request);
  if (!model) return error_response(model.error());
  return compressible_reply(
      api, request, derive::player_table(*api.library, chart.id, *model),
      {.content_type = "application/octet-stream", .vary = "Accept-Encoding"});
}

// What is made of a sound is not immutable: a later version may decode it better.
Response decoded_sound(Api& api, const Request& request, const StoredFile& file) {
  return derived_reply(api, request, derive::decoded_sound(*api.library, file),
                       {.content_type = "audio/flac"});
}

Response sound_excerpts(Api& api, const Request& request, const StoredFile& file) {
  return derived_reply(api, request, derive::sound_excerpts(*api.library, file),
                       {.content_type = "application/json"});
}

// Any version's thumbnail will do, so a browser need not ask again.
Response cover_thumbnail(Api& api, const Request& request, const StoredFile& file) {
  const std::string_view size = request.query("size").value_or("small");
  if (size != "small" && size != "large") {
    return error_response(bad_parameter("size", {"small or large", "small 或 large"}));
  }
  const auto chosen = size == "small" ? derive::CoverSize::row : derive::CoverSize::plate;
  return derived_reply(api, request, derive::cover(*api.library, file, chosen),
                       {.is_immutable = true});
}

}  // namespace

void add_derived_file_routes(Router& router, Api& api) {
  const auto get = [&router](std::string pattern, Handler handler) {
    router.add({.method = "GET",
                .pattern = std::move(pattern),
                .audience = Audience::guest,
                .handler = std::move(handler)});
  };
  get("/api/v1/charts/{id}/report", with_chart(api, report));
  get("/api/v1/charts/{id}/floor", with_chart(api, floor_table));
  get("/api/v1/charts/{id}/diff", with_chart(api, diff));
  get("/api/v1/charts/{id}/phira.pez", with_chart(api, phira_package));
  get("/api/v1/charts/{id}/files/{name...}", with_chart(api, file_by_name));
  get("/api/v1/blobs/{sha256}", with_file(api, file_by_hash));
  get("/app/tables/{id}", with_chart(api, player_table));
  get("/app/sounds/{sha256}", with_file(api, decoded_sound));
  get("/app/excerpts/{sha256}", with_file(api, sound_excerpts));
  get("/app/covers/{sha256}", with_file(api, cover_thumbnail));
}

}  // namespace chartd::server
