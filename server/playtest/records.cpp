#include "server/playtest/records.hpp"

#include <cmath>

#include "common/protocol/message_json.hpp"
#include "server/playtest/record_fields.hpp"

namespace chartd::server {
namespace {

constexpr std::array<std::string_view, 4> kGrades{"perfect", "good", "bad", "miss"};

constexpr double kLargestErrorMs = 1000;

NoteResult read_result(const Fields& body, const Fields& entry) {
  NoteResult result{
      .run = read_id(body, "run"),
      .player = read_player(body),
      .line = entry.integer("line"),
      .note = entry.integer("note"),
      .grade = std::string(kGrades.at(read_enum<std::size_t>(entry, "grade", kGrades))),
      .error_ms = entry.optional("error_ms", &Fields::number),
      .rate = entry.optional("rate", &Fields::number).value_or(1),
      .device = read_device(body),
      .calibrated = body.optional("calibrated", &Fields::boolean)};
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
          .recorded_at = row.integer(7),
          .version = row.integer(8),
          .device = row.optional_text(9),
          .calibrated = row.is_null(10) ? std::nullopt : std::optional(row.integer(10) != 0)};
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

namespace playtest {

std::int64_t version(Database& db, const std::string& chart) {
  return db.count("SELECT max(version) FROM playtest_totals WHERE chart = ?", chart);
}

int add_results(Database& db, const std::string& chart, const std::vector<NoteResult>& results) {
  const std::int64_t next_version = version(db, chart) + 1;
  int added = 0;
  for (const NoteResult& r : results) {
    added += db.run(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, unixepoch(), ?, ?, ?) "
        "ON CONFLICT DO NOTHING",
        chart, r.run, r.line, r.note, r.player, r.grade, r.error_ms, r.rate, next_version, r.device,
        r.calibrated);
  }
  return added;
}

std::int64_t count(Database& db, const std::string& chart) {
  return db.count("SELECT sum(records) FROM playtest_totals WHERE chart = ?", chart);
}

std::vector<PlayedChart> played_charts(Database& db, const std::string& series) {
  Query rows = db.query(R"sql(
      SELECT number, id, revision, (SELECT max(version) FROM playtest_runs WHERE chart = id) AS last
      FROM charts WHERE series = ? AND last IS NOT NULL ORDER BY number DESC)sql",
                        series);
  std::vector<PlayedChart> charts;
  while (rows.next()) {
    charts.push_back({.number = rows.integer(0),
                      .id = rows.text(1),
                      .revision = rows.integer(2),
                      .version = rows.integer(3)});
  }
  return charts;
}

bool series_has_records(Database& db, const std::string& series) {
  return db.count("SELECT count(*) FROM charts JOIN playtest_totals ON chart = id WHERE series = ?",
                  series) > 0;
}

void for_each_result(Database& db, const std::string& chart, VersionRange versions,
                     const std::function<void(const NoteResult&)>& visit) {
  // CROSS JOIN makes SQLite start from the runs.
  Query rows = db.query(R"sql(
      SELECT run, player, line, note, grade, error_ms, rate, recorded_at, results.version, device,
             calibrated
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
      SELECT run, player, line, note, grade, error_ms, rate, recorded_at, version, device, calibrated
      FROM results WHERE chart = ? AND (run, line, note) > (?, ?, ?) AND version <= ?
      ORDER BY run, line, note LIMIT ?)sql",
                        chart, last.run, last.line, last.note, version, count);
  std::vector<NoteResult> results;
  while (rows.next()) results.push_back(result_in(rows));
  return results;
}

}  // namespace playtest
}  // namespace chartd::server
