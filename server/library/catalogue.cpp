#include "server/library/catalogue.hpp"

namespace chartd::server::catalogue {
namespace {

std::string select_charts(std::string_view clauses) {
  return std::string(
             "SELECT number, id, series, revision, source, pinned, uploaded_at, size, "
             "music_seconds, details FROM charts ")
      .append(clauses);
}

StoredChart chart_in(const Query& row) {
  return {.number = row.integer(0),
          .id = row.text(1),
          .series = row.text(2),
          .revision = row.integer(3),
          .source = row.text(4),
          .pinned = row.integer(5) != 0,
          .uploaded_at = row.integer(6),
          .size = row.integer(7),
          .music_seconds = row.optional_real(8),
          .description = read_description(row.text(9))};
}

std::optional<StoredChart> first_chart(Query rows) {
  return rows.next() ? std::optional(chart_in(rows)) : std::nullopt;
}

StoredFile file_in(const Query& row) {
  return {.chart = row.text(0), .name = row.text(1), .size = row.integer(2), .sha256 = row.text(3)};
}

}  // namespace

std::optional<StoredChart> find(Database& db, const std::string& id) {
  return first_chart(db.query(select_charts("WHERE id = ?"), id));
}

std::optional<StoredChart> current(Database& db) {
  return first_chart(db.query(select_charts("WHERE id = (SELECT chart FROM current_chart)")));
}

std::vector<StoredChart> list(Database& db, const ChartFilter& filter) {
  Query rows =
      db.query(select_charts(R"sql(
      WHERE number < ?1 AND (?2 IS NULL OR series = ?2)
        AND (?3 IS NULL OR matches_search((details ->> 'name') || ' ' || (details ->> 'level') || ' ' ||
                                          (details ->> 'charter') || ' ' || (details ->> 'composer'), ?3))
      ORDER BY number DESC LIMIT ?4)sql"),
               filter.before_number.value_or(INT64_MAX), filter.series, filter.words, filter.limit);
  std::vector<StoredChart> charts;
  while (rows.next()) charts.push_back(chart_in(rows));
  return charts;
}

std::int64_t total_bytes(Database& db) { return db.count("SELECT sum(size) FROM charts"); }

std::int64_t playtest_bytes(Database& db) {
  return db.count("SELECT sum(bytes) FROM playtest_totals");
}

std::vector<StoredFile> files_of(Database& db, const std::string& id) {
  Query rows =
      db.query("SELECT chart, name, size, sha256 FROM files WHERE chart = ? ORDER BY name", id);
  std::vector<StoredFile> files;
  while (rows.next()) files.push_back(file_in(rows));
  return files;
}

std::optional<StoredFile> file_named(Database& db, const std::string& id, const std::string& name) {
  Query rows = db.query(
      "SELECT chart, name, size, sha256 FROM files WHERE chart = ?1 AND name = ?2 COLLATE NOCASE "
      "ORDER BY name = ?2 DESC",
      id, name);
  return rows.next() ? std::optional(file_in(rows)) : std::nullopt;
}

std::optional<StoredFile> file_with_hash(Database& db, const std::string& sha256) {
  Query rows = db.query("SELECT chart, name, size, sha256 FROM files WHERE sha256 = ?", sha256);
  return rows.next() ? std::optional(file_in(rows)) : std::nullopt;
}

void add(Database& db, const StoredChart& chart) {
  db.run(
      "INSERT INTO series VALUES (?, 1) "
      "ON CONFLICT DO UPDATE SET last_revision = last_revision + 1",
      chart.series);
  db.run(R"sql(INSERT INTO charts (id, series, revision, source, uploaded_at, size, details)
               SELECT ?1, ?2, last_revision, ?3, unixepoch(), ?4, '{}' FROM series WHERE name = ?2)sql",
         chart.id, chart.series, chart.source, chart.size);
}

void describe(Database& db, const StoredChart& chart, const std::vector<StoredFile>& files) {
  db.run("UPDATE charts SET music_seconds = ?, details = ? WHERE id = ?", chart.music_seconds,
         dump(to_json(chart.description)), chart.id);
  db.run("DELETE FROM files WHERE chart = ?", chart.id);
  for (const StoredFile& file : files) {
    db.run("INSERT OR IGNORE INTO files VALUES (?, ?, ?, ?)", chart.id, file.name, file.size,
           file.sha256);
  }
}

void set_source(Database& db, const std::string& id, const std::string& source) {
  db.run("UPDATE charts SET source = ? WHERE id = ?", source, id);
}

void set_pinned(Database& db, const std::string& id, bool pinned) {
  db.run("UPDATE charts SET pinned = ? WHERE id = ?", pinned, id);
}

void set_current(Database& db, const std::string& id) {
  db.run("INSERT OR REPLACE INTO current_chart VALUES (1, ?)", id);
}

void remove(Database& db, const std::string& id) {
  db.run("DELETE FROM charts WHERE id = ?", id);
  db.run("UPDATE rooms SET chart = NULL WHERE chart = ?", id);
}

std::vector<std::string> prunable(Database& db, const std::string& series, std::int64_t keep) {
  Query rows = db.query(R"sql(
      SELECT id FROM (SELECT id, pinned FROM charts
                      WHERE series = ? AND source IN ('watch', 'follow')
                      ORDER BY number DESC LIMIT -1 OFFSET ?)
      WHERE NOT pinned
        AND NOT EXISTS (SELECT 1 FROM current_chart WHERE chart = id)
        AND NOT EXISTS (SELECT 1 FROM rooms WHERE id IN (chart, loaded_chart))
        AND NOT EXISTS (SELECT 1 FROM results WHERE chart = id)
        AND NOT EXISTS (SELECT 1 FROM marks WHERE chart = id))sql",
                        series, keep);
  std::vector<std::string> ids;
  while (rows.next()) ids.push_back(rows.text(0));
  return ids;
}

}  // namespace chartd::server::catalogue
