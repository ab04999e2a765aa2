#include <fmt/core.h>

#include "server/api/stored_chart.hpp"
#include "server/playtest/export.hpp"
#include "server/playtest/summary.hpp"

namespace chartd::server {
namespace {

Result<NoteIndex> notes_of(Api& api, const std::string& id, const std::stop_token& stop) {
  const auto build = [&](TempFile& out) {
    return read_stored(api, load, id, {}, stop).map([&](const Inspection& loaded) {
      out.append(NoteIndex(*loaded.chart, loaded.offset_seconds).to_bytes());
    });
  };
  return api.library->derived().obtain({id, "notes.bin"}, build).map([](const OpenFile& file) {
    return NoteIndex::from_bytes(file.read(0, file.size));
  });
}

/// The chart that a request is about, with its notes.
struct Subject {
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
        if (!catalogue::find(db, id)) throw missing_package_error(api, id);
        const std::int64_t before = playtest::count(db, id);
        answer = add(db);
        if (playtest::count(db, id) > std::max(before, api.settings.max_playtest_records)) {
          throw ApiError{
              507, "quota-exceeded",
              "This chart has too many playtest records (the setting max_playtest_records)."};
        }
      });
    } catch (const ApiError& refusal) {  // thrown, to undo the transaction
      return error_response(refusal);
    }
    return json_response(dump(answer));
  }
};

Handler about_chart(Api& api, Response (*handler)(const Subject&, const Request&)) {
  return [&api, handler](const Request& request) {
    return on(Lane::derivation, [&api, &request, handler](const std::stop_token& stop) {
      const auto chart = api.library->find(request.parameters.at(0));
      const auto notes =
          chart.and_then([&](const auto& found) { return notes_of(api, found->id, stop); });
      return notes ? handler({api, (*chart)->id, *notes}, request) : error_response(notes.error());
    });
  };
}

Response add_results(const Subject& chart, const Request& request) {
  const auto results = decode_results(request.body, chart.notes);
  if (!results) return error_response(results.error());
  return chart.store([&](Database& db) {
    return Json{{"added", playtest::add_results(db, chart.id, *results)}};
  });
}

Response add_mark(const Subject& chart, const Request& request) {
  const auto mark =
      decode_mark(request.body, static_cast<double>(chart.api.settings.rooms.max_music_seconds));
  if (!mark) return error_response(mark.error());
  return chart.store([&](Database& db) {
    playtest::put_mark(db, chart.id, *mark);
    return Json{{"mark", mark->id}};
  });
}

Response summary(const Subject& chart, const Request& /*request*/) {
  Json json = playtest_summary(chart.records(), chart.notes);
  json["chart"] = chart.id;
  return json_response(dump(json));
}

Response as_download(const Subject& chart, Response response, std::string_view extension) {
  return std::move(response).with(
      "Content-Disposition",
      fmt::format("attachment; filename=\"playtest-{:.12}.{}\"", chart.id, extension));
}

Response export_json(const Subject& chart, const Request& /*request*/) {
  return as_download(chart, json_response(playtest_json(chart.id, chart.records(), chart.notes)),
                     "json");
}

Response export_csv(const Subject& chart, const Request& /*request*/) {
  return as_download(
      chart, typed_response("text/csv; charset=utf-8", playtest_csv(chart.records(), chart.notes)),
      "csv");
}

}  // namespace

void add_playtest_routes(Router& router, Api& api) {
  const std::string chart = "/api/v1/charts/{id}";
  router.add(
      {"POST", chart + "/results", Audience::guest, Body::json, about_chart(api, add_results)});
  router.add({"POST", chart + "/marks", Audience::guest, Body::json, about_chart(api, add_mark)});
  router.add({"GET", chart + "/playtest", Audience::guest, Body::none, about_chart(api, summary)});
  router.add({"GET", chart + "/playtest.json", Audience::guest, Body::none,
              about_chart(api, export_json)});
  router.add(
      {"GET", chart + "/playtest.csv", Audience::guest, Body::none, about_chart(api, export_csv)});
}

}  // namespace chartd::server
