#include "server/library/catalogue_rescue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "common/os/file_system.hpp"
#include "common/os/temp_path.hpp"
#include "server/library/catalogue.hpp"
#include "server/library/store.hpp"

namespace chartd::server {
namespace {

using Names = std::vector<std::string>;

/// The triggers fill the other two again.
Names tables_to_rescue(Database& db) {
  return db.texts(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' "
      "AND name NOT IN ('playtest_totals', 'playtest_runs')");
}

/// Reads from one end of the table, until it meets the damage or the other end.
std::int64_t copy_rows(Database& from, Database& to, const std::string& table,
                       std::string_view direction) {
  std::int64_t copied = 0;
  try {
    // A catalogue of an earlier format lacks some tables and columns.
    const Names columns = from.texts("SELECT name FROM pragma_table_info(?)", table);
    if (columns.empty()) return 0;
    const std::string separator = fmt::format(" {}, ", direction);
    Query rows = from.query(fmt::format("SELECT * FROM {} ORDER BY {} {}", table,
                                        fmt::join(to.primary_key(table), separator), direction));
    const std::string insert =
        fmt::format("INSERT OR IGNORE INTO {} ({}) VALUES ({})", table, fmt::join(columns, ", "),
                    fmt::join(Names(columns.size(), "?"), ", "));
    while (rows.next()) copied += to.run(insert, rows);
  } catch (const UserError&) {
    // Ignored: that is the damage. A full disk is another kind of error, and ends the rescue.
  }
  return copied;
}

/// The rows must fit together again, whichever were lost.
void make_consistent(Database& db) {
  for (const std::string& id : db.texts("SELECT id FROM charts")) {
    try {
      catalogue::find(db, id);
    } catch (const std::exception&) {
      db.run("DELETE FROM charts WHERE id = ?", id);  // its package will list it anew
    }
  }
  db.run(
      "INSERT INTO series SELECT series, max(revision) FROM charts GROUP BY series "
      "ON CONFLICT DO UPDATE SET last_revision = max(last_revision, excluded.last_revision)");
}

std::int64_t copy_what_can_be_read(const std::filesystem::path& damaged,
                                   const std::filesystem::path& fresh) {
  Database from(damaged, Database::Purpose::rescue);
  Database to(fresh);
  to.execute("PRAGMA foreign_keys = OFF; BEGIN");
  std::int64_t copied = 0;
  for (const std::string& table : tables_to_rescue(to)) {
    for (const char* direction : {"ASC", "DESC"}) copied += copy_rows(from, to, table, direction);
  }
  make_consistent(to);
  // This leaves all in the one file.
  to.execute("COMMIT; PRAGMA journal_mode = DELETE");
  return copied;
}

}  // namespace

std::optional<std::string> find_catalogue_damage(const DataFolder& folder) try {
  const std::string verdict = Store(folder.catalogue()).read([](Database& db) {
    return db.texts("PRAGMA integrity_check(1)").at(0);
  });
  return verdict == "ok" ? std::nullopt : std::optional(verdict);
} catch (const DamagedCatalogue& damage) {
  return damage.reason();
}

Rescue rescue_catalogue(const DataFolder& folder) {
  std::filesystem::create_directories(folder.incoming());
  os::TempPath fresh(folder.incoming());
  {
    const Store makes_the_tables(fresh.path());
  }
  Rescue rescue{.rows_kept = copy_what_can_be_read(folder.catalogue(), fresh.path())};
  // SQLite would apply the old file's log to the new one.
  for (const char* suffix : {"-wal", "-shm"}) {
    const std::filesystem::path companion = folder.catalogue() += suffix;
    if (std::filesystem::exists(companion)) folder.set_aside(companion);
  }
  rescue.set_aside_as = folder.set_aside(folder.catalogue());
  fresh.keep_durably_as(folder.catalogue());
  return rescue;
}

}  // namespace chartd::server
