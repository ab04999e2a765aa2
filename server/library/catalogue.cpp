#include "server/library/catalogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

std::string select_files(std::string_view clauses) {
  return std::string("SELECT chart, name, size, sha256 FROM files ").append(clauses);
}

std::optional<StoredFile> first_file(Query rows) {
  return rows.next() ? std::optional(file_in(rows)) : std::nullopt;
}

std::vector<StoredFile> all_files(Query rows) {
  std::vector<StoredFile> files;
  while (rows.next()) files.push_back(file_in(rows));
  return files;
}

/// Each has the column `chart`.
std::vector<std::string> tables_that_belong_to_charts(Database& db) {
  return db.texts(
      "SELECT name FROM sqlite_schema, pragma_foreign_key_list(name) WHERE \"table\" = 'charts'");
}

/// Of a row of `charts` that is called `old`: it came by itself, and nobody has claimed it since.
constexpr std::string_view kIsUnclaimed = R"sql(
    source IN ('watch', 'follow') AND NOT pinned
    AND NOT EXISTS (SELECT 1 FROM current_chart WHERE chart = old.id)
    AND NOT EXISTS (SELECT 1 FROM rooms WHERE chart = old.id)
    AND NOT EXISTS (SELECT 1 FROM playtest_totals WHERE chart = old.id))sql";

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

bool is_empty(Database& db) { return db.count("SELECT count(*) FROM charts") == 0; }

std::int64_t playtest_bytes(Database& db) {
  return db.count("SELECT sum(bytes) FROM playtest_totals") + replay_bytes(db);
}

std::int64_t replay_bytes(Database& db) { return db.count("SELECT bytes FROM replay_total"); }

std::int64_t remove_oldest_replay(Database& db) {
  const std::int64_t before = replay_bytes(db);
  db.run(R"sql(DELETE FROM replay_pieces
               WHERE (chart, run) = (SELECT chart, run FROM replay_pieces ORDER BY number LIMIT 1))sql");
  return before - replay_bytes(db);
}

std::vector<StoredFile> files_of(Database& db, const std::string& id) {
  return all_files(db.query(select_files("WHERE chart = ? ORDER BY name"), id));
}

std::optional<StoredFile> file_named(Database& db, const std::string& id, const std::string& name) {
  // Only the exact spelling has an index.
  if (auto file = first_file(db.query(select_files("WHERE chart = ? AND name = ?"), id, name))) {
    return file;
  }
  return first_file(
      db.query(select_files("WHERE chart = ? AND name = ? COLLATE NOCASE"), id, name));
}

std::optional<StoredFile> file_with_hash(Database& db, const std::string& sha256) {
  return first_file(db.query(select_files("WHERE sha256 = ?"), sha256));
}

std::vector<StoredFile> files_with_hash(Database& db, const std::string& sha256) {
  return all_files(db.query(
      select_files("WHERE sha256 = ? ORDER BY (SELECT number FROM charts WHERE id = chart) DESC"),
      sha256));
}

std::optional<Delivery> last_delivery(Database& db, const std::string& source) {
  Query row = db.query("SELECT chart, state FROM deliveries WHERE source = ?", source);
  if (!row.next()) return std::nullopt;
  return Delivery{.source = source, .chart = row.text(0), .state = row.text(1)};
}

void set_last_delivery(Database& db, const Delivery& delivery) {
  db.run("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?)", delivery.source, delivery.chart,
         delivery.state);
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
  db.run("INSERT OR REPLACE INTO current_chart (only_row, chart) VALUES (1, ?)", id);
}

void mark_current_as_guests(Database& db) { db.run("UPDATE current_chart SET is_from_guest = 1"); }

bool is_current_from_guest(Database& db) {
  return db.count("SELECT max(is_from_guest) FROM current_chart") != 0;
}

void remove(Database& db, const std::string& id) {
  db.run("DELETE FROM charts WHERE id = ?", id);
  db.run("UPDATE rooms SET chart = NULL WHERE chart = ?", id);
  db.run("INSERT OR IGNORE INTO removed_charts VALUES (?)", id);
}

bool remove_some_rows(Database& db, const std::string& id, std::int64_t most) {
  for (const std::string& table : tables_that_belong_to_charts(db)) {
    const std::string sql =
        fmt::format("DELETE FROM {0} WHERE ({1}) IN (SELECT {1} FROM {0} WHERE chart = ? LIMIT ?)",
                    table, fmt::to_string(fmt::join(db.primary_key(table), ", ")));
    if (db.run(sql, id, most) > 0) return true;
  }
  return false;
}

void remove_orphans(Database& db) {
  for (const std::string& table : tables_that_belong_to_charts(db)) {
    db.run(fmt::format("DELETE FROM {} WHERE chart NOT IN (SELECT id FROM charts)", table));
  }
}

std::vector<std::string> removed(Database& db) { return db.texts("SELECT id FROM removed_charts"); }

void forget_removed(Database& db) { db.run("DELETE FROM removed_charts"); }

std::vector<std::string> prunable(Database& db, const std::string& series, std::int64_t keep) {
  return db.texts(fmt::format(R"sql(
      SELECT id FROM (SELECT id, source, pinned FROM charts
                      WHERE series = ? AND source IN ('watch', 'follow')
                      ORDER BY number DESC LIMIT -1 OFFSET ?) AS old
      WHERE {} AND NOT EXISTS (SELECT 1 FROM rooms WHERE loaded_chart = old.id))sql",
                              kIsUnclaimed),
                  series, keep);
}

std::vector<std::string> expendable(Database& db,
                                    const std::optional<std::string>& replaced_series) {
  return db.texts(fmt::format(R"sql(
      SELECT id FROM charts AS old
      WHERE {} AND number < (SELECT max(number) FROM charts WHERE series = old.series)
        AND NOT EXISTS (SELECT 1 FROM rooms WHERE loaded_chart = old.id
                        AND NOT (old.series IS ? AND chart IS 'current' AND reload != 'manual'))
      ORDER BY id IN (SELECT ifnull(loaded_chart, '') FROM rooms), number)sql",
                              kIsUnclaimed),
                  replaced_series);
}

}  // namespace chartd::server::catalogue
