#include "common/base/text.hpp"
#include "common/chart/timing.hpp"
#include "server/api/chart_handlers.hpp"
#include "server/api/derived_reply.hpp"
#include "server/api/query_options.hpp"
#include "server/api/record_writes.hpp"
#include "server/playtest/note_index.hpp"
#include "server/playtest/replays.hpp"

namespace chartd::server {
namespace {

Failure replay_too_large_failure() {
  return {.code = ErrorCode::body_too_large,
          .message = say("This run's replay would be over {} bytes, the limit for one.",
                         "这一局的回放将超过单个回放的上限 {} 字节。", kLargestReplayBytes)};
}

Failure no_room_for_replay_failure() {
  return {.code = ErrorCode::quota_exceeded,
          .message = {"There is no room for this replay (the settings max_replay_bytes and "
                      "max_storage_bytes).",
                      "没有空间保存此回放（设置项 max_replay_bytes 和 max_storage_bytes）。"}};
}

/// Returns how many pieces were new. Older replays make room for them.
int store_replay(Database& db, const std::string& chart, const ReplayUpload& upload,
                 std::int64_t max_bytes) {
  const int added = playtest::add_replay_pieces(db, chart, upload);
  if (added == 0) return 0;
  const std::int64_t own_bytes = playtest::bytes_of_replay(db, chart, upload.run);
  if (own_bytes > kLargestReplayBytes) throw Rollback(replay_too_large_failure());
  if (own_bytes > max_bytes) throw Rollback(no_room_for_replay_failure());
  while (catalogue::replay_bytes(db) > max_bytes) {
    if (catalogue::remove_oldest_replay(db) == 0) break;
  }
  return added;
}

Response add_replay(Api& api, const Request& request, const StoredChart& chart) {
  return on(Queue::records, [&api, &request, id = chart.id, notes = chart.description.chart.notes] {
    const auto upload = decode_replay(request.body, notes);
    if (!upload) return error_response(upload.error());
    int added = 0;
    const Outcome<> stored = write_records(api, id, [&](Database& db) {
      added = store_replay(db, id, *upload, api.settings.max_replay_bytes);
    });
    if (!stored) return error_response(stored.error());
    // The quota takes the newest replay too, if nothing else is left to take.
    const auto own_bytes = [&](Database& db) {
      return playtest::bytes_of_replay(db, id, upload->run);
    };
    if (added > 0 && api.library->store().read(own_bytes) == 0) {
      return error_response(no_room_for_replay_failure());
    }
    return json_response(dump({{"added", added}}));
  });
}

Outcome<double> position_parameter(const Request& request, std::string_view name, double usual) {
  const auto text = request.query(name);
  if (!text) return usual;
  if (const auto seconds = parse_decimal(*text)) return *seconds;
  return tl::unexpected(bad_parameter(name, {"seconds of the music", "音乐中的秒数"}));
}

Outcome<ReplayFilter> replay_filter_of(const Request& request) {
  const ReplayFilter all;
  const Outcome<double> start = position_parameter(request, "start", all.start);
  if (!start) return tl::unexpected(start.error());
  const Outcome<double> end = position_parameter(request, "end", all.end);
  if (!end) return tl::unexpected(end.error());
  const auto after = count_of(request, "after", all.before_number);
  if (!after) return tl::unexpected(after.error());
  return ReplayFilter{
      .start = *start, .end = *end, .before_number = after->value_or(all.before_number)};
}

Response list_replays(Api& api, const Request& request, const StoredChart& chart) {
  const Outcome<ReplayFilter> filter = replay_filter_of(request);
  if (!filter) return error_response(filter.error());
  return on(Queue::summaries, [&api, chart, filter = *filter] {
    return json_response(dump(api.library->store().read(
        [&](Database& db) { return playtest::replays_json(db, chart, filter); })));
  });
}

Json beats_json(const std::string& chart, const NoteIndex& notes) {
  Json stretches = Json::array();
  for (const TempoChange& change : notes.tempo.changes()) {
    stretches.push_back({{"beat", change.beat},
                         {"position", notes.tempo.seconds_at(change.beat) + notes.offset_seconds},
                         {"seconds_per_beat", kSecondsPerMinute / change.bpm}});
  }
  return {{"chart", chart}, {"clock", "music"}, {"stretches", std::move(stretches)}};
}

Response list_beats(Api& api, const Request& /*request*/, const StoredChart& chart) {
  const auto reply = [id = chart.id](const Content& index) {
    return on(Queue::playback, [id, index] {
      return json_response(dump(beats_json(id, NoteIndex::from_bytes(index.read_all()))));
    });
  };
  return once_derived(api, derive_note_index(*api.library, chart.id), reply);
}

}  // namespace

void add_replay_routes(Router& router, Api& api) {
  const std::string chart = "/api/v1/charts/{id}";
  router.add({.method = "POST",
              .pattern = chart + "/replays",
              .audience = Audience::guest,
              .body = Body::json,
              .handler = with_chart(api, add_replay)});
  router.add({.method = "GET",
              .pattern = chart + "/replays",
              .audience = Audience::host,
              .handler = with_chart(api, list_replays)});
  router.add({.method = "GET",
              .pattern = chart + "/beats",
              .audience = Audience::guest,
              .handler = with_chart(api, list_beats)});
}

}  // namespace chartd::server
