#include "server/playtest/records.hpp"

#include <cmath>

#include "common/base/short_text.hpp"
#include "common/protocol/message_json.hpp"

namespace chartd::server {
namespace {

constexpr std::array<std::string_view, 4> kGrades{"perfect", "good", "bad", "miss"};

std::string read_id(const Fields& fields, const char* key) {
  std::string id = fields.text(key);
  if (id.empty() || short_text(id, 64) != id)
    throw BadField(key, {"an id of 1 to 64 characters", ""});
  return id;
}

std::string read_player(const Fields& fields) {
  const std::string name = short_text(fields.optional("player", &Fields::text).value_or(""), 40);
  return name.empty() ? "Player" : name;
}

NoteResult read_result(const Fields& body, const Fields& entry) {
  NoteResult result{read_id(body, "run"),
                    read_player(body),
                    entry.integer("line"),
                    entry.integer("note"),
                    std::string(kGrades.at(read_enum<std::size_t>(entry, "grade", kGrades))),
                    entry.optional("error_ms", &Fields::number),
                    entry.optional("rate", &Fields::number).value_or(1)};
  if (std::abs(result.error_ms.value_or(0)) > 1000)
    throw BadField("error_ms", {"within ±1000", ""});
  if (result.rate < 0 || result.rate > 100) throw BadField("rate", {"from 0 to 100", ""});
  return result;
}

}  // namespace

Result<std::vector<NoteResult>> decode_results(std::string_view body, const NoteIndex& notes) {
  auto results = decode_fields(body, "bad-request", [](const Fields& fields) {
    std::vector<NoteResult> all;
    for (const Json& entry : fields.list("notes"))
      all.push_back(read_result(fields, Fields(entry)));
    return all;
  });
  if (!results) return results;
  for (const NoteResult& result : *results) {
    if (notes.find(result.line, result.note) != nullptr) continue;
    return refuse(400, "note-not-found",
                  fmt::format("This chart has no real note {} on line {}. Send results to the "
                              "revision that was played.",
                              result.note, result.line));
  }
  return results;
}

Result<Mark> decode_mark(std::string_view body, double max_position) {
  return decode_fields(body, "bad-request", [max_position](const Fields& fields) {
    const double position = fields.number("position");
    if (std::abs(position) > max_position) throw BadField("position", {"a time in the music", ""});
    return Mark{read_id(fields, "mark"), read_player(fields), std::max(0.0, position),
                short_text(fields.optional("comment", &Fields::text).value_or(""), 500)};
  });
}

namespace playtest {

int add_results(Database& db, const std::string& chart, const std::vector<NoteResult>& results) {
  int added = 0;
  for (const NoteResult& r : results) {
    added += db.run("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, unixepoch())",
                    chart, r.run, r.line, r.note, r.player, r.grade, r.error_ms, r.rate);
  }
  return added;
}

void put_mark(Database& db, const std::string& chart, const Mark& mark) {
  db.run(
      "INSERT INTO marks VALUES (?1, ?2, ?3, ?4, ?5, unixepoch()) "
      "ON CONFLICT DO UPDATE SET comment = ?5 WHERE ?5 != ''",
      chart, mark.id, mark.player, mark.position, mark.comment);
}

std::int64_t count(Database& db, const std::string& chart) {
  return db.count(
      "SELECT (SELECT count(*) FROM results WHERE chart = ?1) + "
      "(SELECT count(*) FROM marks WHERE chart = ?1)",
      chart);
}

PlaytestRecords records(Database& db, const std::string& chart) {
  PlaytestRecords all;
  Query results = db.query(
      "SELECT run, player, line, note, grade, error_ms, rate, recorded_at "
      "FROM results WHERE chart = ? ORDER BY run, line, note",
      chart);
  while (results.next()) {
    all.results.push_back({results.text(0), results.text(1), results.whole(2), results.whole(3),
                           results.text(4), results.optional_real(5), results.real(6),
                           results.whole(7)});
  }
  Query marks = db.query(
      "SELECT mark, player, position, comment, recorded_at FROM marks WHERE chart = ? ORDER BY "
      "position",
      chart);
  while (marks.next()) {
    all.marks.push_back(
        {marks.text(0), marks.text(1), marks.real(2), marks.text(3), marks.whole(4)});
  }
  return all;
}

}  // namespace playtest
}  // namespace chartd::server
