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

PlaytestRecords records(Database& db, const std::string& chart) {
  PlaytestRecords all;
  Query results = db.query(
      "SELECT run, player, line, note, grade, error_ms, rate, recorded_at "
      "FROM results WHERE chart = ? ORDER BY run, line, note",
      chart);
  while (results.next()) {
    all.results.push_back({.run = results.text(0),
                           .player = results.text(1),
                           .line = results.integer(2),
                           .note = results.integer(3),
                           .grade = results.text(4),
                           .error_ms = results.optional_real(5),
                           .rate = results.real(6),
                           .recorded_at = results.integer(7)});
  }
  Query marks = db.query(
      "SELECT mark, player, position, comment, recorded_at FROM marks WHERE chart = ? ORDER BY "
      "position",
      chart);
  while (marks.next()) {
    all.marks.push_back({.id = marks.text(0),
                         .player = marks.text(1),
                         .position = marks.real(2),
                         .comment = marks.text(3),
                         .recorded_at = marks.integer(4)});
  }
  return all;
}

}  // namespace playtest
}  // namespace chartd::server
