#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "common/alignment/timing.hpp"
#include "common/base/content.hpp"
#include "common/chart/chart.hpp"
#include "common/check/options.hpp"
#include "common/findings/findings.hpp"
#include "common/floor/floor_table.hpp"
#include "common/package/media.hpp"
#include "common/package/package_info.hpp"

namespace chartd {

class MediaCache;

struct InspectRequest {
  std::filesystem::path path;  ///< a zip, a folder or a bare chart
  CheckSettings settings;
  SpeedModelChoice speed_model;
  bool require_package = false;  ///< for an upload: a bare chart is then package-unreadable
  std::string known_id;          ///< the SHA-256, if the caller has it
  std::string display_name;      ///< shown for a bare chart in place of its file's name
  /// Ends the work early, by throwing Stopped.
  std::stop_token stop;
  /// Request it before `stop` if the reason is that time ran out. The work then ends with a
  /// limit-exceeded finding, and does not throw.
  std::stop_token timeout;
  /// Also decodes the sounds and pictures, and holds the chart against its music.
  bool is_deep = false;
  MediaCache* media_cache = nullptr;  ///< spares a deep check the files that it has met before
  /// If set, this zip is read in place of `path`. It needs `known_id`.
  std::optional<Content> zip;
};

class Package;

/// The request's zip or folder. Throws as Package does.
Package open_package(const InspectRequest& request);

struct PackageFile {
  std::string name;  ///< UTF-8, without the top folder; Package::find() takes it
  std::uint64_t size = 0;
  std::string sha256;
  bool used = false;  ///< named by an info file, the chart, extra.json or line.csv
  Media media;

  /// Whether it is used, or players find it by its name or type.
  bool is_needed() const;
};

enum class SourceKind { zip, folder, bare_chart };

/// All that is known of a package. Unless it is readable, any part may be empty or partial.
struct Inspection {
  /// The SHA-256 of the file. For a folder, that of its files' names and hashes.
  std::string id;
  SourceKind kind = SourceKind::zip;
  std::optional<Chart> chart;
  SpeedModel speed_model = SpeedModel::derivative;  ///< the chart's; a line may have its own
  std::optional<FloorTable> floors;
  PackageInfo info;
  std::vector<PackageFile> files;  ///< sorted by name; empty for a bare chart
  Findings findings;
  std::optional<double> music_seconds;
  /// What the uploads of one chart share: the info file's Path or META.id, else name, level and
  /// charter.
  std::string series;
  double offset_seconds = 0;  ///< the chart's plus info.yml's
  bool is_deep = false;
  std::optional<Timing> timing;  ///< empty unless it is deep, and has a clear answer

  /// Whether it has a chart, and no fault that is an error under any settings. Whether it passes is
  /// another question, which Report::ok answers.
  bool is_readable() const { return chart && !findings.has_fatal_error(); }
};

/// The id of a folder: the hash of its files' names and hashes. They must be sorted by name.
std::string id_of_files(const std::vector<PackageFile>& files);

/// Reads and validates. Bad input gives findings. A path that cannot be opened throws a
/// std::system_error, a pipe or a device a UserError, and a stop Stopped.
Inspection inspect(const InspectRequest& request);

/// What a deep inspect() would give, from a plain one of the same package that was readable. It
/// reads only the media that the request's cache lacks.
Inspection deepen(Inspection plain, const InspectRequest& request);

/// inspect() without the rules, floors or hashes. Its findings are those met while reading.
Inspection load(const InspectRequest& request);

}  // namespace chartd
