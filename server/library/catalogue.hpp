#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/library/database.hpp"
#include "server/library/description.hpp"

// The queries about stored charts. Those that change something belong inside Store::write().

namespace chartd::server {

/// The values of StoredChart::source: how a package came.
inline constexpr const char* kUploaded = "upload";
inline constexpr const char* kWatched = "watch";
inline constexpr const char* kFollowed = "follow";
inline constexpr const char* kDemo = "demo";

struct StoredChart {
  std::int64_t number = 0;  ///< the order of arrival
  std::string id;
  std::string series;
  std::int64_t revision = 0;
  std::string source;
  bool pinned = false;
  std::int64_t uploaded_at = 0;  ///< Unix seconds
  std::int64_t size = 0;
  std::optional<double> music_seconds;
  ChartDescription description;
};

struct StoredFile {
  std::string chart;
  std::string name;
  std::int64_t size = 0;
  std::string sha256;
};

/// What a watched folder or a followed address has delivered last.
struct Delivery {
  std::string source;  ///< the same in each run
  std::string chart;
  std::string state;  ///< for the source's own use
};

struct ChartFilter {
  std::optional<std::string> series;
  std::optional<std::string> words;  ///< found in the name, level, charter or composer
  std::optional<std::int64_t> before_number;
  std::int64_t limit = -1;  ///< −1 for all
};

namespace catalogue {

std::optional<StoredChart> find(Database& db, const std::string& id);
std::optional<StoredChart> current(Database& db);
/// Newest first.
std::vector<StoredChart> list(Database& db, const ChartFilter& filter);
bool is_empty(Database& db);
/// About what the playtest records of all charts take. It reads kept totals, and no record.
std::int64_t playtest_bytes(Database& db);
/// The part of that which is replays.
std::int64_t replay_bytes(Database& db);
/// Removes the whole replay that began to arrive first. Returns its bytes: 0 if there is none.
std::int64_t remove_oldest_replay(Database& db);

/// By name.
std::vector<StoredFile> files_of(Database& db, const std::string& id);
/// The file spelled exactly so, else one that differs in the case of ASCII letters.
std::optional<StoredFile> file_named(Database& db, const std::string& id, const std::string& name);
std::optional<StoredFile> file_with_hash(Database& db, const std::string& sha256);
/// All of them, the newest chart's first.
std::vector<StoredFile> files_with_hash(Database& db, const std::string& sha256);

std::optional<Delivery> last_delivery(Database& db, const std::string& source);
void set_last_delivery(Database& db, const Delivery& delivery);

/// Gives the chart its number and its series' next revision.
void add(Database& db, const StoredChart& chart);
/// Stores what was read from the package: `music_seconds`, the description and the files.
void describe(Database& db, const StoredChart& chart, const std::vector<StoredFile>& files);
void set_source(Database& db, const std::string& id, const std::string& source);
void set_pinned(Database& db, const std::string& id, bool pinned);
void set_current(Database& db, const std::string& id);
/// Says that a guest's upload has made the chart current. The next set_current() undoes it.
void mark_current_as_guests(Database& db);
bool is_current_from_guest(Database& db);
/// With its playtest records.
void remove(Database& db, const std::string& id);
/// Removes at most so many of the rows that belong to the chart, and says whether there were any.
bool remove_some_rows(Database& db, const std::string& id, std::int64_t most);
/// Removes the rows that belong to a chart which is not listed.
void remove_orphans(Database& db);
/// The charts that were removed since forget_removed().
std::vector<std::string> removed(Database& db);
void forget_removed(Database& db);

/// The watched and followed revisions of a series beyond its newest `keep`, but for those that are
/// current, in a room, pinned or have playtest records.
std::vector<std::string> prunable(Database& db, const std::string& series, std::int64_t keep);
/// Such revisions of any series, for when space is short: all but each series' newest, the oldest
/// first. Last come those of `replaced_series` that rooms are about to leave for the current chart.
std::vector<std::string> expendable(Database& db,
                                    const std::optional<std::string>& replaced_series);

}  // namespace catalogue
}  // namespace chartd::server
