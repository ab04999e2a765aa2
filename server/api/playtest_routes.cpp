#include <fmt/core.h>

#include "server/api/api.hpp"
#include "server/library/stored_package.hpp"
#include "server/playtest/export.hpp"
#include "server/playtest/summary.hpp"

namespace chartd::server {
namespace {

/// Undoes the transaction that it is thrown in.
struct Rollback : std::exception {
  explicit Rollback(Failure why) : reason(std::move(why)) {}
  Failure reason;
};

/// The chart that a request is about, with its notes.
struct PlayedChart {
  Api& api;
  std::string id;
  const NoteIndex& notes;

  PlaytestRecords records() const {
    return api.library->store().read([this](Database& db) { return playtest::records(db, id); });
  }

  /// `add` returns the answer, which is sent once its records are on the disk.
  Response store(const std::function<Json(Database&)>& add) const {
    Json answer;
    try {
      api.library->store().write([&](Database& db) {
        if (!catalogue::find(db, id)) throw Rollback(missing_package_failure(*api.library, id));
        const std::int64_t before = playtest::count(db, id);
        answer = add(db);
        if (playtest::count(db, id) > std::max(before, api.settings.max_playtest_records)) {
          throw Rollback(
              {.code = ErrorCode::quota_exceeded,
               .message = {
                   "This chart has too many playtest records (the setting max_playtest_records).",
                   "此谱面的试玩记录过多（设置项 max_playtest_records）。"}});
        }
      });
    } catch (const Rollback& rollback) {
      return error_response(rollback.reason);
    }
    return json_response(dump(answer));
  }
};

Handler about_chart(Api& api, Response (*handler)(const PlayedChart&, const Request&)) {
  return [&api, handler](const Request& request) {
    return on(Queue::derivation, [&api, &request, handler](const Cancellation& cancellation) {
      const auto chart = api.library->find(request.parameters.at(0));
      const auto notes = chart.and_then([&](const auto& found) {
        return note_index_of(*api.library, found->id, cancellation.stop);
      });
      return notes ? handler({.api = api, .id = (*chart)->id, .notes = *notes}, request)
                   : error_response(notes.error());
    });
  };
}

Response add_results(const PlayedChart& chart, const Request& request) {
  const auto results = decode_results(request.body, chart.notes);
  if (!results) return error_response(results.error());
  return chart.store(
      [&](Database& db) { return Json{{"added", playtest::add_results(db, chart.id, *results)}}; });
}

Response add_mark(const PlayedChart& chart, const Request& request) {
  const auto mark =
      decode_mark(request.body, static_cast<double>(chart.api.settings.rooms.max_music_seconds));
  if (!mark) return error_response(mark.error());
  return chart.store([&](Database& db) {
    playtest::put_mark(db, chart.id, *mark);
    return Json{{"mark", mark->id}};
  });
}

Response summary(const PlayedChart& chart, const Request& /*request*/) {
  Json json = playtest_summary(chart.records(), chart.notes);
  json["chart"] = chart.id;
  return json_response(dump(json));
}

Response as_download(const PlayedChart& chart, Response response, std::string_view extension) {
  return std::move(response).with(
      "Content-Disposition",
      fmt::format("attachment; filename=\"playtest-{:.12}.{}\"", chart.id, extension));
}

Response export_json(const PlayedChart& chart, const Request& /*request*/) {
  return as_download(chart, json_response(playtest_json(chart.id, chart.records(), chart.notes)),
                     "json");
}

Response export_csv(const PlayedChart& chart, const Request& /*request*/) {
  return as_download(
      chart, typed_response("text/csv; charset=utf-8", playtest_csv(chart.records(), chart.notes)),
      "csv");
}

}  // namespace

void add_playtest_routes(Router& router, Api& api) {
  const std::string chart = "/api/v1/charts/{id}";
  router.add({.method = "POST",
              .pattern = chart + "/results",
              .audience = Audience::guest,
              .body = Body::json,
              .handler = about_chart(api, add_results)});
  router.add({.method = "POST",
              .pattern = chart + "/marks",
              .audience = Audience::guest,
              .body = Body::json,
              .handler = about_chart(api, add_mark)});
  router.add({.method = "GET",
              .pattern = chart + "/playtest",
              .audience = Audience::guest,
              .handler = about_chart(api, summary)});
  router.add({.method = "GET",
              .pattern = chart + "/playtest.json",
              .audience = Audience::guest,
              .handler = about_chart(api, export_json)});
  router.add({.method = "GET",
              .pattern = chart + "/playtest.csv",
              .audience = Audience::guest,
              .handler = about_chart(api, export_csv)});
}

}  // namespace chartd::server
