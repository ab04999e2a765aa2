#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "common/base/back_off.hpp"
#include "common/base/language.hpp"
#include "common/check/packed_inspection.hpp"
#include "common/check/report.hpp"
#include "common/derive/pack/folder_watch.hpp"

namespace chartd {

/// What a feed has delivered last. With it, a later run tells a save from a restart.
struct FeedMemory {
  std::string folder;   ///< as FolderWatch names it
  std::string content;  ///< the id of the folder's needed files
  FolderWatch::NewestWrites newest_writes;
};

/// What to do with the saves of a watched folder. The callbacks run on the thread that polls.
struct FolderFeed {
  InspectRequest request;  ///< its path is the folder, and its stop token ends the feed
  double timeout_seconds = kDefaultValidationSeconds;  ///< for the check of one save
  FeedMemory memory;                                   ///< of an earlier run, or empty

  /// Gets each save that passes and differs from the last, and says whether it has taken it. It
  /// may move from the save. If it throws, the save is offered again, less and less often.
  std::function<bool(PackedInspection& save, const FeedMemory& memory)> on_save;
  /// The folder holds what was delivered last. This follows a start, or any callback below.
  std::function<void(const PackedInspection& save)> on_unchanged;
  /// A needed file is still being copied.
  std::function<void(const Text& reason)> on_waiting;
  /// Gets the report of each save that does not pass.
  std::function<void(const Report& report)> on_broken;
  /// Is told of a folder with no chart, and of a failure to pack or deliver. A trouble that lasts
  /// is told once.
  std::function<void(const Text& trouble)> on_trouble;
};

Text nothing_new_saved();

/// Checks and delivers the saves. A file that has not changed is not read again.
class Feeder {
 public:
  /// Some file systems keep times in steps of 2 s, which hides a second save of the same size. So
  /// after this long, the files that a save has changed are hashed once more.
  static constexpr Micros kRecheckDelay{2'500'000};

  /// The feed must outlive it.
  explicit Feeder(const FolderFeed& feed);

  /// Returns how long to sleep before the next call. `wall_time` is `now` on the files' clock.
  Micros poll(LocalTime now, std::filesystem::file_time_type wall_time);

 private:
  struct ScannedFile {
    std::optional<FileStamp> stamp;  ///< empty for a file that the watch ignores
    std::optional<FileScan> scan;
    bool is_rechecked = false;
  };

  std::optional<FolderWatch::Save> due_save(LocalTime now);
  bool recheck_finds_a_change(const std::filesystem::path& folder);
  PackedInspection inspect_save(const FolderWatch::Save& save);
  /// Returns whether the save has changed a file of its package.
  bool learn_roles(const FolderWatch::Save& save, const PackedInspection& packed);
  void take(const FolderWatch::Save& save, LocalTime now,
            std::filesystem::file_time_type wall_time);
  void tell_once(const std::function<void(const Text&)>& listener, const Text& news);

  const FolderFeed& feed_;
  FolderWatch watch_;
  FeedMemory delivered_;

  std::string last_folder_;  ///< where the last real save was, whether or not it got through
  std::optional<LocalTime> retry_at_;    ///< when to check that folder again
  std::optional<LocalTime> recheck_at_;  ///< when to hash its new files again
  BackOff back_off_;
  /// What the listeners heard last, if that was not good news.
  std::optional<std::string> last_complaint_;

  std::string scanned_folder_;
  std::map<std::string, ScannedFile> scans_;
};

/// Polls until a stop is requested, and then returns quietly.
void run_folder_feed(const FolderFeed& feed);

}  // namespace chartd
