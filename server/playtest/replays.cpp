#include "server/playtest/replays.hpp"

#include "common/base/iso_time.hpp"

namespace chartd::server::playtest {
namespace {

/// What a row and its index entries take besides the text that the client has chosen.
constexpr std::size_t kReplayRowBytes = 280;
constexpr std::size_t kMostReplaysInPage = 100;
/// A page ends after the replay that takes it past this.
constexpr std::size_t kReplayPageBytes = std::size_t{2} * 1024 * 1024;

Json revisions_with_replays(Database& db, const std::string& series) {
  Query rows = db.query(R"sql(
      SELECT id, revision FROM charts
      WHERE series = ? AND EXISTS (SELECT 1 FROM replay_pieces WHERE chart = charts.id)
      ORDER BY number DESC)sql",
                        series);
  Json revisions = Json::array();
  while (rows.next()) revisions.push_back({{"id", rows.text(0)}, {"revision", rows.integer(1)}});
  return revisions;
}

/// Adds the size of its pieces to `bytes`.
Json replay_json(Database& db, const std::string& chart, const std::string& run,
                 const ReplayFilter& filter, std::size_t& bytes) {
  Query rows = db.query(R"sql(
      SELECT player, device, recorded_at, json FROM replay_pieces
      WHERE chart = ? AND run = ? AND end_position >= ? AND start_position <= ?
      ORDER BY number)sql",
                        chart, run, filter.start, filter.end);
  Json replay{{"run", run}, {"pieces", Json::array()}};
  while (rows.next()) {
    const std::string piece = rows.text(3);
    bytes += piece.size();
    replay["player"] = rows.text(0);
    replay["device"] = or_null(rows.optional_text(1));
    replay["recorded_at"] = iso_time(rows.integer(2));
    replay["pieces"].push_back(Json::parse(piece));
  }
  return replay;
}

}  // namespace

int add_replay_pieces(Database& db, const std::string& chart, const ReplayUpload& upload) {
  const std::size_t row_bytes = kReplayRowBytes + upload.run.size() + upload.player.size() +
                                upload.device.value_or("").size();
  int added = 0;
  for (const ReplayPiece& piece : upload.pieces) {
    added += db.run(R"sql(
        INSERT INTO replay_pieces (chart, run, piece, start_position, end_position, bytes,
                                   player, device, recorded_at, json)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, unixepoch(), ?) ON CONFLICT DO NOTHING)sql",
                    chart, upload.run, piece.id, piece.start, piece.end,
                    row_bytes + piece.json.size(), upload.player, upload.device, piece.json);
  }
  return added;
}

std::int64_t bytes_of_replay(Database& db, const std::string& chart, const std::string& run) {
  return db.count("SELECT sum(bytes) FROM replay_pieces WHERE chart = ? AND run = ?", chart, run);
}

Json replays_json(Database& db, const StoredChart& chart, const ReplayFilter& filter) {
  // While this query is open, all others see the same state of the catalogue.
  Query runs = db.query(R"sql(
      SELECT run, min(number) AS first FROM replay_pieces
      WHERE chart = ? AND end_position >= ? AND start_position <= ?
      GROUP BY run HAVING first < ? ORDER BY first DESC)sql",
                        chart.id, filter.start, filter.end, filter.before_number);
  Json replays = Json::array();
  Json next;
  std::size_t bytes = 0;
  for (std::int64_t last_number = 0; runs.next(); last_number = runs.integer(1)) {
    if (replays.size() == kMostReplaysInPage || bytes > kReplayPageBytes) {
      next = std::to_string(last_number);
      break;
    }
    replays.push_back(replay_json(db, chart.id, runs.text(0), filter, bytes));
  }
  return {{"chart", chart.id},
          {"clock", "music"},
          {"replays", std::move(replays)},
          {"next", std::move(next)},
          {"revisions", revisions_with_replays(db, chart.series)}};
}

}  // namespace chartd::server::playtest
