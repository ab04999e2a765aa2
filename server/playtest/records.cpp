#include "server/playtest/records.hpp"

#include <cmath>

#include "common/base/short_text.hpp"
#include "common/protocol/message_json.hpp"

namespace chartd::server {
namespace {

constexpr std::array<std::string_view, 4> kGrades{"perfect", "good", "bad", "miss"};

constexpr std::size_t kLongestId = 64;
constexpr std::size_t kLongestPlayerName = 40;
constexpr std::size_t kLongestComment = 500;
constexpr double kLargestErrorMs = 1000;
constexpr double kHighestRate = 100;

std::string read_id(const Fields& fields, const char* key) {
  std::string id = fields.text(key);
  if (!id.empty() && short_text(id, kLongestId) == id) return id;
  throw BadField(key, say("an id of 1 to {} characters", " 1 到 {} 个字符的 id", kLongestId));
}

std::string read_short_text(const Fields& fields, const char* key, std::size_t longest) {
  return short_text(fields.optional(key, &Fields::text).value_or(""), longest);
}

std::string read_player(const Fields& fields) {
  const std::string name = read_short_text(fields, "player", kLongestPlayerName);
  return name.empty() ? "Player" : name;
}

NoteResult read_result(const Fields& body, const Fields& entry) {
  NoteResult result{
      .run = read_id(body, "run"),
      .player = read_player(body),
      .line = entry.integer("line"),
      .note = entry.integer("note"),
      .grade = std::string(kGrades.at(read_enum<std::size_t>(entry, "grade", kGrades))),
      .error_ms = entry.optional("error_ms", &Fields::number),
      .rate = entry.optional("rate", &Fields::number).value_or(1)};
  if (std::abs(result.error_ms.value_or(0)) > kLargestErrorMs) {
    throw BadField("error_ms", say("within ±{}", " ±{} 以内的数字", kLargestErrorMs));
  }
  if (result.rate < 0 || result.rate > kHighestRate) {
    throw BadField("rate", say("from 0 to {}", " 0 到 {} 之间的数字", kHighestRate));
  }
  return result;
}

NoteResult result_in(const Query& row) {
  return {.run = row.text(0),
          .player = row.text(1),
          .line = row.integer(2),
          .note = row.integer(3),
          .grade = row.text(4),
          .error_ms = row.optional_real(5),
          .rate = row.real(6),
          .recorded_at = row.integer(7)};
}

std::vector<Mark> marks_in(Query rows) {
  std::vector<Mark> marks;
  while (rows.next()) {
    marks.push_back({.id = rows.text(0),
                     .player = rows.text(1),
                     .position = rows.real(2),
                     .comment = rows.text(3),
                     .recorded_at = rows.integer(4)});
  }
  return marks;
}

}  // namespace

Outcome<std::vector<NoteResult>> decode_results(std::string_view body, const NoteIndex& notes) {
  auto results = decode_or_fail(ErrorCode::bad_request, body, [](const Fields& fields) {
    std::vector<NoteResult> all;
    for (const Json& entry : fields.list("notes")) {
      all.push_back(read_result(fields, Fields(entry)));
    }
    return all;
  });
  if (!results) return results;
  for (const NoteResult& result : *results) {
    if (notes.find(result.line, result.note) != nullptr) continue;
    return fail(ErrorCode::note_not_found,
                say("This chart has no real note {0} on line {1}. Send results to the revision "
                    "that was played.",
                    "此谱面的 {1} 号线上没有编号为 {0} 的真音符。请把成绩发给实际游玩的那一版。",
                    result.note, result.line));
  }
  return results;
}

Outcome<Mark> decode_mark(std::string_view body, double max_position) {
  return decode_or_fail(ErrorCode::bad_request, body, [max_position](const Fields& fields) {
    const double position = fields.number("position");
    if (std::abs(position) > max_position) {
      throw BadField("position", {"a time in the music", "音乐范围内的时间"});
    }
    return Mark{.id = read_id(fields, "mark"),
                .player = read_player(fields),
                .position = std::max(0.0, position),
                .comment = read_short_text(fields, "comment", kLongestComment)};
  });
}

namespace playtest {

std::int64_t version(Database& db, const std::string& chart) {
  return db.count("SELECT max(version) FROM playtest_totals WHERE chart = ?", chart);
}

int add_results(Database& db, const std::string& chart, const std::vector<NoteResult>& results) {
  const std::int64_t next_version = version(db, chart) + 1;
  int added = 0;
  for (const NoteResult& r : results) {
    added += db.run(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, unixepoch(), ?) "
        "ON CONFLICT DO NOTHING",
        chart, r.run, r.line, r.note, r.player, r.grade, r.error_ms, r.rate, next_version);
  }
  return added;
}

void put_mark(Database& db, const std::string& chart, const Mark& mark) {
  db.run(
      "INSERT INTO marks VALUES (?1, ?2, ?3, ?4, ?5, unixepoch(), ?6) "
      "ON CONFLICT DO UPDATE SET comment = ?5, version = ?6 WHERE ?5 NOT IN ('', comment)",
      chart, mark.id, mark.player, mark.position, mark.comment, version(db, chart) + 1);
}

std::int64_t count(Database& db, const std::string& chart) {
  return db.count("SELECT sum(records) FROM playtest_totals WHERE chart = ?", chart);
}

void for_each_result(Database& db, const std::string& chart, VersionRange versions,
                     const std::function<void(const NoteResult&)>& visit) {
  // CROSS JOIN makes SQLite start from the runs.
  Query rows = db.query(R"sql(
      SELECT run, player, line, note, grade, error_ms, rate, recorded_at
      FROM playtest_runs INDEXED BY playtest_runs_by_version CROSS JOIN results USING (chart, run)
      WHERE chart = ?1 AND playtest_runs.version > ?2
        AND results.version > ?2 AND results.version <= ?3)sql",
                        chart, versions.after, versions.up_to);
  while (rows.next()) visit(result_in(rows));
}

std::vector<NoteResult> results_after(Database& db, const std::string& chart, std::int64_t version,
                                      const std::optional<NoteResult>& previous,
                                      std::int64_t count) {
  const NoteResult last = previous.value_or(NoteResult{});  // no run's id is empty
  Query rows = db.query(R"sql(
      SELECT run, player, line, note, grade, error_ms, rate, recorded_at FROM results
      WHERE chart = ? AND (run, line, note) > (?, ?, ?) AND version <= ?
      ORDER BY run, line, note LIMIT ?)sql",
                        chart, last.run, last.line, last.note, version, count);
  std::vector<NoteResult> results;
  while (rows.next()) results.push_back(result_in(rows));
  return results;
}

std::vector<Mark> marks_after(Database& db, const std::string& chart,
                              const std::optional<Mark>& previous, std::int64_t count) {
  const Mark last = previous.value_or(Mark{.position = -1});
  return marks_in(db.query(R"sql(
      SELECT mark, player, position, comment, recorded_at FROM marks INDEXED BY marks_by_position
      WHERE chart = ? AND (position, mark) > (?, ?) ORDER BY position, mark LIMIT ?)sql",
                           chart, last.position, last.id, count));
}

bool has_marks_after(Database& db, const std::string& chart, std::int64_t version) {
  return db.count("SELECT max(version) FROM marks WHERE chart = ?", chart) > version;
}

std::vector<Mark> latest_marks(Database& db, const std::string& chart, std::int64_t count) {
  return marks_in(db.query(R"sql(
      SELECT * FROM (SELECT mark, player, position, comment, recorded_at FROM marks
                     WHERE chart = ? ORDER BY version DESC LIMIT ?)
      ORDER BY position, mark)sql",
                           chart, count));
}

}  // namespace playtest
}  // namespace chartd::server
