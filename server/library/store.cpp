#include "server/library/store.hpp"

#include <fmt/core.h>

#include <array>

#include "common/base/byte_stream.hpp"
#include "common/base/user_error.hpp"
#include "common/os/file.hpp"
#include "common/os/path.hpp"

namespace chartd::server {
namespace {

/// Entry n takes format n to n + 1. A released entry never changes.
constexpr std::array<const char*, kDataFormat> kMigrations{R"sql(
CREATE TABLE charts (
  number        INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of arrival
  id            TEXT NOT NULL UNIQUE,               -- the package's SHA-256
  series        TEXT NOT NULL,
  revision      INTEGER NOT NULL,
  source        TEXT NOT NULL,                      -- upload, watch, follow or demo
  pinned        INTEGER NOT NULL DEFAULT 0,
  uploaded_at   INTEGER NOT NULL,                   -- Unix seconds
  size          INTEGER NOT NULL,
  music_seconds REAL,
  details       TEXT NOT NULL                       -- JSON, which the package can give again
);
CREATE INDEX charts_by_series ON charts (series, number);

-- Outlives its charts, so that a revision number is never used twice.
CREATE TABLE series (name TEXT PRIMARY KEY, last_revision INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE files (
  chart  TEXT NOT NULL REFERENCES charts (id) ON DELETE CASCADE,
  name   TEXT NOT NULL,
  size   INTEGER NOT NULL,
  sha256 TEXT NOT NULL,
  PRIMARY KEY (chart, name)
) WITHOUT ROWID;
CREATE INDEX files_by_hash ON files (sha256);

CREATE TABLE current_chart (
  only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
  chart    TEXT NOT NULL REFERENCES charts (id) ON DELETE CASCADE
);

CREATE TABLE rooms (
  name         TEXT PRIMARY KEY,
  chart        TEXT,                                -- an id, 'current', or NULL for none
  locked       INTEGER NOT NULL,
  reload       TEXT NOT NULL,
  loaded_chart TEXT,
  position     REAL NOT NULL,
  rate         REAL NOT NULL,
  loop_start   REAL,
  loop_end     REAL
) WITHOUT ROWID;

CREATE TABLE results (
  chart       TEXT NOT NULL REFERENCES charts (id) ON DELETE CASCADE,
  run         TEXT NOT NULL,
  line        INTEGER NOT NULL,
  note        INTEGER NOT NULL,                     -- its index in the file's order
  player      TEXT NOT NULL,
  grade       TEXT NOT NULL,
  error_ms    REAL,                                 -- real time; negative is early
  rate        REAL NOT NULL,
  recorded_at INTEGER NOT NULL,
  PRIMARY KEY (chart, run, line, note)
) WITHOUT ROWID;

CREATE TABLE marks (
  chart       TEXT NOT NULL REFERENCES charts (id) ON DELETE CASCADE,
  mark        TEXT NOT NULL,
  player      TEXT NOT NULL,
  position    REAL NOT NULL,                        -- seconds of the music
  comment     TEXT NOT NULL,
  recorded_at INTEGER NOT NULL,
  PRIMARY KEY (chart, mark)
) WITHOUT ROWID;
)sql",
                                                           R"sql(
ALTER TABLE current_chart ADD COLUMN is_from_guest INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN sound TEXT NOT NULL DEFAULT 'everyone';

-- Each write of playtest records has the chart's next version, so that a reader can ask for what
-- is new. The triggers keep playtest_totals and playtest_runs: nothing else writes to those.
ALTER TABLE results ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE results ADD COLUMN device TEXT;         -- NULL if the player sent none
ALTER TABLE results ADD COLUMN calibrated INTEGER;  -- NULL if the player did not say
ALTER TABLE marks ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
CREATE INDEX marks_by_version ON marks (chart, version);
CREATE INDEX marks_by_position ON marks (chart, position);

CREATE TABLE playtest_totals (
  chart   TEXT PRIMARY KEY REFERENCES charts (id) ON DELETE CASCADE,
  records INTEGER NOT NULL,
  bytes   INTEGER NOT NULL,                         -- the players' text, and a fixed size for each row
  version INTEGER NOT NULL                          -- the highest of its records
) WITHOUT ROWID;

CREATE TABLE playtest_runs (
  chart   TEXT NOT NULL REFERENCES charts (id) ON DELETE CASCADE,
  run     TEXT NOT NULL,
  version INTEGER NOT NULL,                         -- the highest of its results
  PRIMARY KEY (chart, run)
) WITHOUT ROWID;
CREATE INDEX playtest_runs_by_version ON playtest_runs (chart, version);

INSERT INTO playtest_runs SELECT DISTINCT chart, run, 1 FROM results;
INSERT INTO playtest_totals
  SELECT chart, sum(records), sum(bytes), 1 FROM (
    SELECT chart, count(*) AS records, sum(120 + length(CAST(run || player AS BLOB))) AS bytes
      FROM results GROUP BY chart
    UNION ALL
    SELECT chart, count(*), sum(280 + length(CAST(mark || player || comment AS BLOB)))
      FROM marks GROUP BY chart)
  GROUP BY chart;

CREATE TRIGGER result_added AFTER INSERT ON results BEGIN
  INSERT INTO playtest_totals
    VALUES (new.chart, 1,
            120 + length(CAST(new.run || new.player || ifnull(new.device, '') AS BLOB)), new.version)
    ON CONFLICT DO UPDATE SET records = records + 1, bytes = bytes + excluded.bytes,
                              version = max(version, excluded.version);
  INSERT INTO playtest_runs VALUES (new.chart, new.run, new.version)
    ON CONFLICT DO UPDATE SET version = excluded.version WHERE version < excluded.version;
END;

CREATE TRIGGER mark_added AFTER INSERT ON marks BEGIN
  INSERT INTO playtest_totals
    VALUES (new.chart, 1, 280 + length(CAST(new.mark || new.player || new.comment AS BLOB)),
            new.version)
    ON CONFLICT DO UPDATE SET records = records + 1, bytes = bytes + excluded.bytes,
                              version = max(version, excluded.version);
END;

CREATE TRIGGER mark_changed AFTER UPDATE ON marks BEGIN
  UPDATE playtest_totals
    SET bytes = bytes + length(CAST(new.comment AS BLOB)) - length(CAST(old.comment AS BLOB)),
        version = max(version, new.version)
    WHERE chart = new.chart;
END;

-- A mark, its answers and a dismissed finding belong to the whole series. Each is stored in the
-- terms of one revision, and is handed over to another before that one is removed.
ALTER TABLE marks ADD COLUMN device TEXT;
ALTER TABLE marks ADD COLUMN by_host INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN resolved_at INTEGER;
-- The revision that it was made on, if it was handed over.
ALTER TABLE marks ADD COLUMN made_on INTEGER;
-- A deleted mark or answer keeps its id and no text, so that sending it again adds nothing.
ALTER TABLE marks ADD COLUMN is_deleted INTEGER NOT NULL DEFAULT 0;

CREATE TABLE answers (
  chart       TEXT NOT NULL REFERENCES charts (id) ON DELETE CASCADE,
  mark        TEXT NOT NULL,
  answer      TEXT NOT NULL,
  ordinal     INTEGER NOT NULL,                     -- the order of one mark's answers
  player      TEXT NOT NULL,
  device      TEXT,
  by_host     INTEGER NOT NULL,
  comment     TEXT NOT NULL,
  recorded_at INTEGER NOT NULL,
  is_deleted  INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (chart, mark, answer)
) WITHOUT ROWID;

CREATE TABLE dismissals (
  chart   TEXT NOT NULL REFERENCES charts (id) ON DELETE CASCADE,
  rule    TEXT NOT NULL,
  line    INTEGER NOT NULL,                         -- -1 for none, as is the layer
  layer   INTEGER NOT NULL,
  beat    TEXT NOT NULL,
  file    TEXT NOT NULL,
  pointer TEXT NOT NULL,
  PRIMARY KEY (chart, rule, line, layer, beat, file, pointer)
) WITHOUT ROWID;

CREATE TABLE feedback_versions (series TEXT PRIMARY KEY, version INTEGER NOT NULL) WITHOUT ROWID;

CREATE TRIGGER answer_added AFTER INSERT ON answers BEGIN
  INSERT INTO playtest_totals (chart, records, bytes, version)
    VALUES (new.chart, 1, 280 + length(CAST(new.answer || new.player || new.comment AS BLOB)), 0)
    ON CONFLICT DO UPDATE SET records = records + 1, bytes = bytes + excluded.bytes;
END;

CREATE TRIGGER answer_changed AFTER UPDATE ON answers BEGIN
  UPDATE playtest_totals
    SET bytes = bytes + length(CAST(new.comment AS BLOB)) - length(CAST(old.comment AS BLOB))
    WHERE chart = new.chart;
END;

CREATE TRIGGER dismissal_added AFTER INSERT ON dismissals BEGIN
  INSERT INTO playtest_totals (chart, records, bytes, version)
    VALUES (new.chart, 1, 160 + length(CAST(new.file || new.pointer AS BLOB)), 0)
    ON CONFLICT DO UPDATE SET records = records + 1, bytes = bytes + excluded.bytes;
END;

CREATE TRIGGER dismissal_removed AFTER DELETE ON dismissals BEGIN
  UPDATE playtest_totals
    SET records = records - 1, bytes = bytes - 160 - length(CAST(old.file || old.pointer AS BLOB))
    WHERE chart = old.chart;
  DELETE FROM playtest_totals WHERE chart = old.chart AND records = 0;
END;

-- A replay is the pieces of one run on one chart.
CREATE TABLE replay_pieces (
  number         INTEGER PRIMARY KEY,               -- the order of arrival
  chart          TEXT NOT NULL REFERENCES charts (id) ON DELETE CASCADE,
  run            TEXT NOT NULL,
  piece          TEXT NOT NULL,
  start_position REAL NOT NULL,                     -- seconds of the music
  end_position   REAL NOT NULL,
  bytes          INTEGER NOT NULL,                  -- what it counts for in the quota
  player         TEXT NOT NULL,
  device         TEXT,
  recorded_at    INTEGER NOT NULL,
  json           TEXT NOT NULL,
  UNIQUE (chart, run, piece)
);

-- Only the two triggers change it.
CREATE TABLE replay_total (only_row INTEGER PRIMARY KEY CHECK (only_row = 1), bytes INTEGER NOT NULL);
INSERT INTO replay_total VALUES (1, 0);

CREATE TRIGGER replay_piece_added AFTER INSERT ON replay_pieces BEGIN
  UPDATE replay_total SET bytes = bytes + new.bytes;
END;

CREATE TRIGGER replay_piece_removed AFTER DELETE ON replay_pieces BEGIN
  UPDATE replay_total SET bytes = bytes - old.bytes;
END;

-- What each watched folder and followed address has delivered last. It outlives that chart.
CREATE TABLE deliveries (
  source TEXT PRIMARY KEY,                          -- a hash, since an address may hold a code
  chart  TEXT NOT NULL,
  state  TEXT NOT NULL                              -- what else the source must know at a restart
) WITHOUT ROWID;

-- Charts that are no longer listed, until their files have gone too.
CREATE TABLE removed_charts (id TEXT PRIMARY KEY) WITHOUT ROWID;
)sql"};

void refuse_if_newer(std::int64_t format, const std::filesystem::path& path) {
  if (format <= kDataFormat) return;
  throw UserError(
      say("the data folder {} has format {}, from a newer chartd; this one reads up to format {}. "
          "Nothing was changed. Use the newer chartd, or another --data-dir",
          "数据文件夹 {} 的格式为 {}，来自更新版本的 chartd；此版本最高只能读取格式 {}。"
          "没有改动任何内容。请使用更新的 chartd，或另选 --data-dir",
          os::to_utf8(os::folder_of(path)), format, kDataFormat));
}

/// Reads the format from the file's header first, because opening it with SQLite may already write.
Database open_unless_newer(const std::filesystem::path& path) {
  constexpr std::size_t kHeaderBytes = 100;
  constexpr std::size_t kUserVersionOffset = 60;
  constexpr std::size_t kUserVersionBytes = 4;
  std::string header;
  if (const auto file = os::File::open_if_present(path)) header = file->read_at(0, kHeaderBytes);
  if (header.starts_with("SQLite format 3")) {
    const std::uint64_t format = big_endian(header, kUserVersionOffset, kUserVersionBytes);
    refuse_if_newer(static_cast<std::int64_t>(format), path);
  }
  return Database(path);
}

}  // namespace

Store::Store(std::filesystem::path path)
    : path_(std::move(path)), writer_(open_unless_newer(path_)) {
  const std::int64_t found = writer_.count("PRAGMA user_version");
  refuse_if_newer(found, path_);
  writer_.execute("PRAGMA journal_mode = WAL");
  for (std::int64_t format = found; format < kDataFormat; ++format) {
    write([format](Database& db) {
      db.execute(kMigrations.at(format));
      db.execute(fmt::format("PRAGMA user_version = {}", format + 1).c_str());
    });
    empty_log();  // puts the format in the header
  }
}

void Store::empty_log() {
  const std::lock_guard lock(writer_mutex_);
  writer_.execute("PRAGMA wal_checkpoint(TRUNCATE)");
}

void Store::write(const std::function<void(Database&)>& work) {
  const std::lock_guard lock(writer_mutex_);
  try {
    writer_.execute("BEGIN IMMEDIATE");
    work(writer_);
    writer_.execute("COMMIT");
  } catch (...) {
    writer_.roll_back();
    throw;
  }
}

Store::Reader Store::borrow_reader() {
  const auto give_back = [this](Database* reader) {
    const std::lock_guard lock(readers_mutex_);
    idle_readers_.emplace_back(reader);
  };
  std::unique_lock lock(readers_mutex_);
  if (idle_readers_.empty()) {
    lock.unlock();
    return {new Database(path_), give_back};
  }
  Database* reader = idle_readers_.back().release();
  idle_readers_.pop_back();
  return {reader, give_back};
}

}  // namespace chartd::server
