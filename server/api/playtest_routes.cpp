#include <fmt/core.h>

#include <memory>

#include "server/api/chart_handlers.hpp"
#include "server/api/derived_reply.hpp"
#include "server/api/record_writes.hpp"
#include "server/api/series_replies.hpp"
#include "server/playtest/export.hpp"
#include "server/playtest/series/series_export.hpp"
#include "server/playtest/summary_cache.hpp"

namespace chartd::server {
namespace {

/// Runs `work` on the queue, once the chart's note index is there.
Response with_note_index(
    Api& api, const StoredChart& chart, Queue queue,
    std::function<Response(const Content& index, const Cancellation& cancellation)> work) {
  return once_derived(api, derive_note_index(*api.library, chart.id),
                      [queue, work = std::move(work)](const Content& index) {
                        return on(queue, std::bind_front(work, index));
                      });
}

Response add_results(Api& api, const Request& request, const StoredChart& chart) {
  const auto add = [&api, &request, id = chart.id](const Content& index, const Cancellation&) {
    const auto results = decode_results(request.body, NoteIndex::from_bytes(index.read_all()));
    if (!results) return error_response(results.error());
    return store_records(api, id, [&](Database& db) {
      return Json{{"added", playtest::add_results(db, id, *results)}};
    });
  };
  return with_note_index(api, chart, Queue::records, add);
}

Response summary(Api& api, const Request& request, const StoredChart& chart) {
  const auto query = playtest_query_of(request);
  if (!query) return error_response(query.error());
  if (*query) return series_summary_reply(api, request, chart, **query);
  const auto reply = [&api, &request, chart](const Content& index,
                                             const Cancellation& cancellation) {
    const auto load_notes = [&] { return NoteIndex::from_bytes(index.read_all()); };
    SummaryCache::Rendered rendered = api.library->store().read([&](Database& db) {
      return api.summaries.summary_of(db, chart, load_notes, cancellation.stop);
    });
    return file_reply(request,
                      Content(std::make_shared<const std::string>(std::move(rendered.json))),
                      {.content_type = "application/json", .etag = rendered.etag});
  };
  return with_note_index(api, chart, Queue::summaries, reply);
}

/// A chart's removal ends the export with a failure, so that a part never passes for the whole.
template <typename Export>
Outcome<std::string> next_piece(Api& api, const StoredChart& chart, Export& records) {
  if (records.is_done()) return std::string();
  return api.library->store().read([&](Database& db) -> Outcome<std::string> {
    Outcome<std::string> piece = records.next_piece(db);
    const std::optional<StoredChart> stored = catalogue::find(db, chart.id);
    if (stored && stored->number == chart.number) return piece;
    return tl::unexpected(removed_meanwhile_failure());
  });
}

template <typename Export>
Response export_reply(Api& api, const StoredChart& chart, ExportFormat format,
                      const std::shared_ptr<Export>& records) {
  Outcome<std::string> first = next_piece(api, chart, *records);
  if (!first) return error_response(first.error());

  const bool is_csv = format == ExportFormat::csv;
  Response response =
      typed_response(is_csv ? "text/csv; charset=utf-8" : "application/json", std::move(*first))
          .with("Cache-Control", "no-store")
          .with("Content-Disposition", fmt::format("attachment; filename=\"playtest-{:.12}.{}\"",
                                                   chart.id, is_csv ? "csv" : "json"));
  if (!records->is_done()) {
    response.queue = Queue::summaries;
    response.next_piece = [&api, chart, records] { return next_piece(api, chart, *records); };
  }
  return response;
}

Response export_records(Api& api, const Request& request, const StoredChart& chart,
                        ExportFormat format) {
  const auto query = playtest_query_of(request);
  if (!query) return error_response(query.error());
  const auto reply = [&api, chart, format, query = *query](const Content& index,
                                                           const Cancellation&) {
    NoteIndex notes = NoteIndex::from_bytes(index.read_all());
    if (!query) {
      return export_reply(api, chart, format,
                          std::make_shared<PlaytestExport>(chart.id, std::move(notes), format));
    }
    return export_reply(
        api, chart, format,
        std::make_shared<SeriesExport>(*api.library, chart, std::move(notes), *query, format));
  };
  return with_note_index(api, chart, Queue::summaries, reply);
}

Response export_json(Api& api, const Request& request, const StoredChart& chart) {
  return export_records(api, request, chart, ExportFormat::json);
}

Response export_csv(Api& api, const Request& request, const StoredChart& chart) {
  return export_records(api, request, chart, ExportFormat::csv);
}

}  // namespace

void add_playtest_routes(Router& router, Api& api) {
  const std::string chart = "/api/v1/charts/{id}";
  router.add({.method = "POST",
              .pattern = chart + "/results",
              .audience = Audience::guest,
              .body = Body::json,
              .handler = with_chart(api, add_results)});
  router.add({.method = "GET",
              .pattern = chart + "/playtest",
              .audience = Audience::guest,
              .handler = with_chart(api, summary)});
  router.add({.method = "GET",
              .pattern = chart + "/playtest.json",
              .audience = Audience::guest,
              .handler = with_chart(api, export_json)});
  router.add({.method = "GET",
              .pattern = chart + "/playtest.csv",
              .audience = Audience::guest,
              .handler = with_chart(api, export_csv)});
}

}  // namespace chartd::server
