// Marks, their answers, and dismissed findings. A mark is named in the body, since its id is any
// text, and a browser would change a path that has ".." in it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "common/base/sha256.hpp"
#include "server/api/chart_handlers.hpp"
#include "server/api/record_writes.hpp"
#include "server/http/file_reply.hpp"
#include "server/playtest/record_fields.hpp"
#include "server/playtest/revision_notes.hpp"

namespace chartd::server {
namespace {

Failure no_such_mark_failure() {
  return {.code = ErrorCode::not_found,
          .message = {"This chart has no such mark. The host may have deleted it.",
                      "此谱面没有这个标记，它可能已被主机删除。"}};
}

Failure too_many_answers_failure() {
  return {.code = ErrorCode::bad_request,
          .message = say("A mark takes at most {} answers. Make a new mark.",
                         "一个标记最多有 {} 条回复。请新建一个标记。", playtest::kMostAnswers)};
}

/// Runs `work` on the mark of the chart's series that has this id.
Outcome<> change_mark(Api& api, const StoredChart& chart, const std::string& id,
                      const std::function<void(Database&, const MarkKey&)>& work) {
  const std::optional<MarkKey> mark =
      api.library->store().read([&](Database& db) { return playtest::find_mark(db, chart, id); });
  if (!mark) return tl::unexpected(no_such_mark_failure());
  return write_records(api, mark->chart, [&](Database& db) { work(db, *mark); });
}

Response empty_reply(const Outcome<>& outcome) {
  return outcome ? no_content_response() : error_response(outcome.error());
}

/// Answers with what `write` makes of the series' feedback, unless the client has that already.
Response feedback_reply(Api& api, const Request& request, const StoredChart& chart,
                        Json (*write)(const Feedback&)) {
  return on(Queue::summaries, [&api, &request, chart, write](const Cancellation& cancellation) {
    return api.library->store().read([&](Database& db) {
      const FileLabel label{
          .content_type = "application/json",
          .etag = sha256_hex(fmt::format("{} {} {} {}", api.clock.epoch(), chart.number,
                                         playtest::feedback_version(db, chart.series),
                                         feedback_revisions(db, chart.series)))};
      if (auto unchanged = conditional_answer(request, label)) return std::move(*unchanged);
      RevisionNotes notes(*api.library, cancellation.stop);
      Json json = write(feedback_in(db, chart, notes.finder()));
      json["chart"] = chart.id;
      return file_reply(request, Content(std::make_shared<const std::string>(dump(json) + "\n")),
                        label);
    });
  });
}

Response list_marks(Api& api, const Request& request, const StoredChart& chart) {
  return feedback_reply(api, request, chart, [](const Feedback& feedback) {
    Json marks = Json::array();
    for (const PlacedMark& mark : feedback.marks) marks.push_back(placed_mark_json(mark));
    return Json{{"clock", "music"}, {"marks", std::move(marks)}};
  });
}

Response add_mark(Api& api, const Request& request, const StoredChart& chart) {
  return on(Queue::records, [&api, &request, id = chart.id] {
    auto mark =
        decode_mark(request.body, static_cast<double>(api.settings.rooms.max_music_seconds));
    if (!mark) return error_response(mark.error());
    mark->by_host = request.is_host;
    return store_records(api, id, [&](Database& db) {
      playtest::put_mark(db, id, *mark);
      return Json{{"mark", mark->id}};
    });
  });
}

Response resolve_mark(Api& api, const Request& request, const StoredChart& chart) {
  return on(Queue::records, [&api, &request, chart] {
    const auto body = decode_or_fail(ErrorCode::bad_request, request.body, [](const Fields& f) {
      return std::pair(read_id(f, "mark"), f.boolean("resolved"));
    });
    if (!body) return error_response(body.error());
    return empty_reply(change_mark(api, chart, body->first, [&](Database& db, const MarkKey& mark) {
      playtest::set_resolved(db, mark, body->second);
    }));
  });
}

Response delete_mark_or_answer(Api& api, const Request& request, const StoredChart& chart) {
  return on(Queue::records, [&api, &request, chart] {
    const auto body = decode_or_fail(ErrorCode::bad_request, request.body, [](const Fields& f) {
      return std::pair(read_id(f, "mark"), f.optional("answer", &Fields::text));
    });
    if (!body) return error_response(body.error());
    return empty_reply(change_mark(api, chart, body->first, [&](Database& db, const MarkKey& mark) {
      if (body->second) {
        playtest::delete_answer(db, mark, *body->second);
      } else {
        playtest::delete_mark(db, mark);
      }
    }));
  });
}

Response answer_mark(Api& api, const Request& request, const StoredChart& chart) {
  return on(Queue::records, [&api, &request, chart] {
    auto body = decode_or_fail(ErrorCode::bad_request, request.body, [](const Fields& f) {
      return std::pair(read_id(f, "mark"), read_answer(f));
    });
    if (!body) return error_response(body.error());
    Answer& answer = body->second;
    answer.by_host = request.is_host;
    const Outcome<> stored =
        change_mark(api, chart, body->first, [&](Database& db, const MarkKey& mark) {
          if (!playtest::add_answer(db, mark, answer)) throw Rollback(too_many_answers_failure());
        });
    return stored ? json_response(dump({{"answer", answer.id}})) : error_response(stored.error());
  });
}

Response list_dismissed(Api& api, const Request& request, const StoredChart& chart) {
  return feedback_reply(api, request, chart, [](const Feedback& feedback) {
    Json dismissed = Json::array();
    for (const Dismissal& finding : feedback.dismissed) {
      dismissed.push_back(dismissal_json(finding));
    }
    return Json{{"dismissed", std::move(dismissed)}};
  });
}

Response dismiss(Api& api, const Request& request, const StoredChart& chart) {
  return on(Queue::records, [&api, &request, id = chart.id] {
    return empty_reply(decode_dismissal(request.body).and_then([&](const Dismissal& finding) {
      return write_records(api, id,
                           [&](Database& db) { playtest::add_dismissal(db, id, finding); });
    }));
  });
}

/// Not on Queue::records, where results would wait while charts are read.
Response undo_dismissal(Api& api, const Request& request, const StoredChart& chart) {
  return on(Queue::summaries, [&api, &request, chart](const Cancellation& cancellation) {
    const Outcome<Dismissal> finding = decode_dismissal(request.body);
    if (!finding) return error_response(finding.error());
    // The notes are read first, so that the write is short.
    RevisionNotes notes(*api.library, cancellation.stop);
    api.library->store().read([&](Database& db) { return feedback_in(db, chart, notes.finder()); });
    return empty_reply(write_records(api, chart.id, [&](Database& db) {
      restore_finding(db, chart, *finding, notes.finder());
    }));
  });
}

}  // namespace

void add_feedback_routes(Router& router, Api& api) {
  const auto add = [&](const std::string& method, const char* name, Audience audience,
                       ChartHandler handler) {
    router.add({.method = method,
                .pattern = fmt::format("/api/v1/charts/{{id}}/{}", name),
                .audience = audience,
                .body = method == "GET" ? Body::none : Body::json,
                .handler = with_chart(api, handler)});
  };
  add("GET", "marks", Audience::guest, list_marks);
  add("POST", "marks", Audience::guest, add_mark);
  add("PATCH", "marks", Audience::host, resolve_mark);
  add("DELETE", "marks", Audience::host, delete_mark_or_answer);
  add("POST", "answers", Audience::guest, answer_mark);
  add("GET", "dismissed", Audience::guest, list_dismissed);
  add("POST", "dismissed", Audience::host, dismiss);
  add("DELETE", "dismissed", Audience::host, undo_dismissal);
}

}  // namespace chartd::server
