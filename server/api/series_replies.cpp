#include "server/api/series_replies.hpp"

#include <cmath>
#include <memory>

#include "common/base/sha256.hpp"
#include "common/base/text.hpp"
#include "server/api/derived_inputs.hpp"
#include "server/api/query_options.hpp"
#include "server/http/file_reply.hpp"
#include "server/library/deep_check.hpp"
#include "server/library/derivations.hpp"
#include "server/playtest/series/series_summary.hpp"

namespace chartd::server {
namespace {

Outcome<std::optional<StoredChart>> since_of(Api& api, const Request& request,
                                             const StoredChart& chart, const PlaytestQuery& query) {
  const auto id = request.query("since");
  if (!id) return std::optional<StoredChart>();
  const auto since = api.library->find(std::string(*id));
  if (!since) return tl::unexpected(since.error());
  if (query.scope == PlaytestQuery::Scope::series && (*since)->series == chart.series) {
    return std::optional(**since);
  }
  return tl::unexpected(
      bad_parameter("since", {"the id of a revision of the same series, and go with scope=series",
                              "同一系列中某个版本的 id，且须与 scope=series 同用"}));
}

/// On Queue::summaries. The result lasts until the job ends.
Outcome<const SeriesRecords*> series_records(Api& api, const SeriesRequest& request,
                                             const DerivedInputs& inputs,
                                             const std::stop_token& stop) {
  Failure unreadable = unreadable_package_failure();
  const auto load_notes = [&](const std::string& id) -> std::optional<NoteIndex> {
    const Outcome<Content> bytes = inputs.open(derive_note_index(*api.library, id));
    if (bytes) return NoteIndex::from_bytes(bytes->read_all());
    unreadable = bytes.error();
    return std::nullopt;
  };
  const SeriesRecords* records = api.library->store().read(
      [&](Database& db) { return api.series->records_for(db, request, load_notes, stop); });
  if (records == nullptr) return tl::unexpected(unreadable);
  return records;
}

/// The deep one, else the plain one, else an empty one: the records are worth showing without it.
Report best_report(Api& api, const StoredChart& chart, Language language,
                   const DerivedInputs& inputs) {
  Outcome<Content> json = inputs.open(derive::deep_report(*api.library, chart, language));
  if (!json) json = inputs.open(derive::report(*api.library, chart.id, language));
  return json ? read_report(json->read_all()) : Report{};
}

/// Under a drift any offset is wrong for most of the song.
std::optional<ReportedTiming> steady_timing(const Report& report, const Thresholds& thresholds) {
  const bool drifts =
      report.timing && std::abs(report.timing->drift_ms) > thresholds.tempo_drift_ms;
  return drifts ? std::nullopt : report.timing;
}

}  // namespace

Outcome<std::optional<PlaytestQuery>> playtest_query_of(const Request& request) {
  const auto scope = request.query("scope");
  const auto rate = request.query("rate");
  const auto device = request.query("device");
  if (!scope && !rate && !device) return std::optional<PlaytestQuery>();
  if (scope && scope != "revision" && scope != "series") {
    return tl::unexpected(bad_parameter("scope", {"revision or series", "revision 或 series"}));
  }
  PlaytestQuery query{.scope = scope == "series" ? PlaytestQuery::Scope::series
                                                 : PlaytestQuery::Scope::revision};
  if (rate) {
    query.rate = parse_decimal(*rate);
    if (!query.rate || *query.rate < 0 || *query.rate > kHighestRate) {
      return tl::unexpected(
          bad_parameter("rate", say("a number from 0 to {}", "0 到 {} 之间的数字", kHighestRate)));
    }
  }
  if (device) {
    if (device->empty())
      return tl::unexpected(bad_parameter("device", {"a device's id", "设备的 id"}));
    query.device = *device;
  }
  return std::optional(std::move(query));
}

Response series_summary_reply(Api& api, const Request& request, const StoredChart& chart,
                              const PlaytestQuery& query) {
  const Outcome<Language> language = checked_language_of(request);
  if (!language) return error_response(language.error());
  const auto since = since_of(api, request, chart, query);
  if (!since) return error_response(since.error());

  const auto work = [&api, &request, language = *language,
                     wanted = SeriesRequest{.shown = chart, .query = query, .since = *since}](
                        const DerivedInputs& inputs, const Cancellation& cancellation) {
    const auto records = series_records(api, wanted, inputs, cancellation.stop);
    if (!records) return error_response(records.error());
    const Report report = best_report(api, wanted.shown, language, inputs);
    const Json summary = series_summary_json(
        summarise_series(**records, wanted, report),
        steady_timing(report, api.library->check_settings().thresholds), language);
    const auto json = std::make_shared<const std::string>(dump(summary) + "\n");
    return file_reply(
        request, Content(json),
        {.content_type = "application/json", .etag = sha256_hex(*json), .vary = "Accept-Language"});
  };
  return DerivedInputs::run(api, Queue::summaries, work);
}

Response with_trouble_spots(
    Api& api, const StoredChart& chart, Report report,
    std::function<Response(const Report& report, std::span<const ReportedSpot> spots)> reply) {
  const bool was_played = api.library->store().read(
      [&](Database& db) { return playtest::series_has_records(db, chart.series); });
  if (!was_played) return reply(report, {});

  const SeriesRequest wanted{.shown = chart,
                             .query = {.scope = PlaytestQuery::Scope::series, .rate = 1}};
  return DerivedInputs::run(
      api, Queue::summaries,
      [&api, wanted, report = std::move(report), reply = std::move(reply)](
          const DerivedInputs& inputs, const Cancellation& cancellation) {
        const auto records = series_records(api, wanted, inputs, cancellation.stop);
        if (!records) return reply(report, {});
        return reply(report, reported_spots(summarise_series(**records, wanted, report)));
      });
}

}  // namespace chartd::server
