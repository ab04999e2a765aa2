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
std::int64_t total_bytes(Database& db);
/// About what the playtest records of all charts take. It reads kept totals, and no record.
std::int64_t playtest_bytes(Database& db);

/// By name.
std::vector<StoredFile> files_of(Database& db, const std::string& id);
/// The file spelled exactly so, else one that differs in the case of ASCII letters.
std::optional<StoredFile> file_named(Database& db, const std::string& id, const std::string& name);
std::optional<StoredFile> file_with_hash(Database& db, const std::string& sha256);

/// Gives the chart its number and its series' next revision.
void add(Database& db, const StoredChart& chart);
/// Stores what was read from the package: `music_seconds`, the description and the files.
void describe(Database& db, const StoredChart& chart, const std::vector<StoredFile>& files);
void set_source(Database& db, const std::string& id, const std::string& source);
void set_pinned(Database& db, const std::string& id, bool pinned);
void set_current(Database& db, const std::string& id);
/// With its playtest records.
void remove(Database& db, const std::string& id);

/// The watched and followed revisions of a series beyond its newest `keep`, but for those that are
/// current, in a room, pinned or have playtest records.
std::vector<std::string> prunable(Database& db, const std::string& series, std::int64_t keep);

}  // namespace catalogue
}  // namespace chartd::server
