#include "server/playtest/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "server/playtest/record_fields.hpp"
#include "server/playtest/records.hpp"

namespace chartd::server {
namespace {

constexpr std::string_view kMarkColumns =
    "mark, player, device, by_host, position, comment, recorded_at, resolved_at";
constexpr int kMarkColumnCount = 8;

Mark mark_in(const Query& row) {
  return {.id = row.text(0),
          .player = row.text(1),
          .device = row.optional_text(2),
          .by_host = row.integer(3) != 0,
          .position = row.real(4),
          .comment = row.text(5),
          .recorded_at = row.integer(6),
          .resolved_at = row.is_null(7) ? std::nullopt : std::optional(row.integer(7))};
}

std::vector<Mark> marks_in(Query rows) {
  std::vector<Mark> marks;
  while (rows.next()) marks.push_back(mark_in(rows));
  return marks;
}

}  // namespace

std::string format_mark_beat(double beat) { return format_beat(std::round(4 * beat) / 4); }

Outcome<Mark> decode_mark(std::string_view body, double max_position) {
  return decode_or_fail(ErrorCode::bad_request, body, [max_position](const Fields& fields) {
    const double position = fields.number("position");
    if (std::abs(position) > max_position) {
      throw BadField("position", {"a time in the music", "音乐范围内的时间"});
    }
    return Mark{.id = read_id(fields, "mark"),
                .player = read_player(fields),
                .device = read_device(fields),
                .position = std::max(0.0, position),
                .comment = read_comment(fields)};
  });
}

Answer read_answer(const Fields& fields) {
  Answer answer{.id = read_id(fields, "answer"),
                .player = read_player(fields),
                .device = read_device(fields),
                .comment = read_comment(fields)};
  if (answer.comment.empty()) throw BadField("comment", {"some text", "非空的文本"});
  return answer;
}

namespace playtest {

std::int64_t feedback_version(Database& db, const std::string& series) {
  return db.count("SELECT max(version) FROM feedback_versions WHERE series = ?", series);
}

void raise_feedback_version(Database& db, const std::string& chart) {
  db.run(
      "INSERT INTO feedback_versions SELECT series, 1 FROM charts WHERE id = ? "
      "ON CONFLICT DO UPDATE SET version = version + 1",
      chart);
}

void put_mark(Database& db, const std::string& chart, const Mark& mark) {
  const int changed = db.run(R"sql(
      INSERT INTO marks (chart, mark, player, device, by_host, position, comment, recorded_at, version)
      VALUES (?, ?, ?, ?, ?, ?, ?, unixepoch(), ?)
      ON CONFLICT DO UPDATE SET comment = excluded.comment, version = excluded.version
      WHERE excluded.comment NOT IN ('', comment) AND excluded.by_host >= by_host
        AND NOT is_deleted)sql",
                             chart, mark.id, mark.player, mark.device, mark.by_host, mark.position,
                             mark.comment, version(db, chart) + 1);
  if (changed > 0) raise_feedback_version(db, chart);
}

std::optional<MarkKey> find_mark(Database& db, const StoredChart& chart, const std::string& id) {
  Query row = db.query(R"sql(
      SELECT id FROM charts CROSS JOIN marks ON chart = id
      WHERE series = ? AND mark = ? AND NOT is_deleted ORDER BY id = ? DESC, number DESC)sql",
                       chart.series, id, chart.id);
  if (!row.next()) return std::nullopt;
  return MarkKey{.chart = row.text(0), .id = id};
}

void set_resolved(Database& db, const MarkKey& mark, bool is_resolved) {
  db.run(
      "UPDATE marks SET resolved_at = iif(?, ifnull(resolved_at, unixepoch()), NULL) "
      "WHERE chart = ? AND mark = ?",
      is_resolved, mark.chart, mark.id);
  raise_feedback_version(db, mark.chart);
}

void delete_mark(Database& db, const MarkKey& mark) {
  db.run("UPDATE marks SET is_deleted = 1, comment = '', version = ? WHERE chart = ? AND mark = ?",
         version(db, mark.chart) + 1, mark.chart, mark.id);
  db.run("UPDATE answers SET is_deleted = 1, comment = '' WHERE chart = ? AND mark = ?", mark.chart,
         mark.id);
  raise_feedback_version(db, mark.chart);
}

void move_mark(Database& db, const MarkKey& mark, const std::string& to_chart, double position) {
  // The other revision may have a mark with this id. Then the moved one gets a new id.
  const bool is_taken =
      db.count("SELECT count(*) FROM marks WHERE chart = ? AND mark = ?", to_chart, mark.id) > 0;
  const std::string id =
      is_taken ? db.texts("SELECT lower(hex(randomblob(12)))").at(0) : std::string(mark.id);
  db.run(R"sql(
      INSERT INTO marks (chart, mark, position, version, made_on,
                         player, device, by_host, comment, recorded_at, resolved_at)
      SELECT ?, ?, ?, ?, ifnull(made_on, revision),
             player, device, by_host, comment, recorded_at, resolved_at
      FROM marks JOIN charts ON id = chart WHERE chart = ? AND mark = ?)sql",
         to_chart, id, position, version(db, to_chart) + 1, mark.chart, mark.id);
  db.run(R"sql(
      INSERT INTO answers
      SELECT ?, ?, answer, ordinal, player, device, by_host, comment, recorded_at, is_deleted
      FROM answers WHERE chart = ? AND mark = ?)sql",
         to_chart, id, mark.chart, mark.id);
  delete_mark(db, mark);
}

bool add_answer(Database& db, const MarkKey& mark, const Answer& answer) {
  if (db.count("SELECT count(*) FROM answers WHERE chart = ? AND mark = ? AND answer = ?",
               mark.chart, mark.id, answer.id) > 0) {
    return true;
  }
  if (db.count("SELECT count(*) FROM answers WHERE chart = ? AND mark = ? AND NOT is_deleted",
               mark.chart, mark.id) >= kMostAnswers) {
    return false;
  }
  db.run(R"sql(
      INSERT INTO answers
      SELECT ?1, ?2, ?3, count(*), ?4, ?5, ?6, ?7, unixepoch(), 0
      FROM answers WHERE chart = ?1 AND mark = ?2)sql",
         mark.chart, mark.id, answer.id, answer.player, answer.device, answer.by_host,
         answer.comment);
  raise_feedback_version(db, mark.chart);
  return true;
}

void delete_answer(Database& db, const MarkKey& mark, const std::string& answer) {
  db.run(
      "UPDATE answers SET is_deleted = 1, comment = '' WHERE chart = ? AND mark = ? AND answer = ?",
      mark.chart, mark.id, answer);
  raise_feedback_version(db, mark.chart);
}

std::vector<Answer> answers_to(Database& db, const MarkKey& mark) {
  Query rows = db.query(R"sql(
      SELECT answer, player, device, by_host, comment, recorded_at FROM answers
      WHERE chart = ? AND mark = ? AND NOT is_deleted ORDER BY ordinal)sql",
                        mark.chart, mark.id);
  std::vector<Answer> answers;
  while (rows.next()) {
    answers.push_back({.id = rows.text(0),
                       .player = rows.text(1),
                       .device = rows.optional_text(2),
                       .by_host = rows.integer(3) != 0,
                       .comment = rows.text(4),
                       .recorded_at = rows.integer(5)});
  }
  return answers;
}

std::vector<HeldMark> series_marks(Database& db, const std::string& series, std::int64_t count) {
  Query rows = db.query(fmt::format(R"sql(
      SELECT {}, chart, ifnull(made_on, revision) FROM charts CROSS JOIN marks ON chart = id
      WHERE series = ? AND NOT is_deleted
      ORDER BY resolved_at IS NULL DESC, recorded_at DESC, number DESC, version DESC LIMIT ?)sql",
                                    kMarkColumns),
                        series, count);
  std::vector<HeldMark> marks;
  while (rows.next()) {
    marks.push_back({.chart = rows.text(kMarkColumnCount),
                     .revision = rows.integer(kMarkColumnCount + 1),
                     .mark = mark_in(rows)});
  }
  return marks;
}

std::vector<Mark> held_marks(Database& db, const std::string& chart) {
  return marks_in(db.query(
      fmt::format("SELECT {} FROM marks WHERE chart = ? AND NOT is_deleted", kMarkColumns), chart));
}

std::vector<Mark> marks_after(Database& db, const std::string& chart,
                              const std::optional<Mark>& previous, std::int64_t count) {
  const Mark last = previous.value_or(Mark{.position = -1});
  return marks_in(db.query(fmt::format(R"sql(
      SELECT {} FROM marks INDEXED BY marks_by_position
      WHERE chart = ? AND (position, mark) > (?, ?) AND made_on IS NULL AND NOT is_deleted
      ORDER BY position, mark LIMIT ?)sql",
                                       kMarkColumns),
                           chart, last.position, last.id, count));
}

bool has_marks_after(Database& db, const std::string& chart, std::int64_t version) {
  return db.count("SELECT max(version) FROM marks WHERE chart = ?", chart) > version;
}

std::vector<Mark> latest_marks(Database& db, const std::string& chart, std::int64_t count) {
  return marks_in(db.query(fmt::format(R"sql(
      SELECT * FROM (SELECT {} FROM marks WHERE chart = ? AND made_on IS NULL AND NOT is_deleted
                     ORDER BY version DESC LIMIT ?)
      ORDER BY position, mark)sql",
                                       kMarkColumns),
                           chart, count));
}

}  // namespace playtest
}  // namespace chartd::server
