#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "common/time/instants.hpp"

namespace chartd {

/// Finds the saves in an RPE chart folder, or in a folder of such folders. It polls, because a
/// Windows folder that is mounted into WSL, Docker or SMB sends no events.
class FolderWatch {
 public:
  /// A save counts once its folder has stayed the same for this long.
  static constexpr Micros kSettleTime{80'000};

  struct Save {
    std::filesystem::path folder;
    /// Nothing seems to have changed. But some file systems keep times in steps of 2 s, which
    /// hides a second save of the same size, so each save is given once more.
    bool is_recheck = false;
  };

  explicit FolderWatch(std::filesystem::path root) : root_(std::move(root)) {}

  /// The chart folder that was saved last, if a save has settled. At first, all count as saved.
  std::optional<Save> poll(LocalTime now);

  /// Gives the last save again in a few seconds, for a caller that could not deliver it.
  void retry(LocalTime now);

  /// Whether the last poll found any chart folder.
  bool sees_a_chart() const { return !folders_.empty(); }

  /// How long to sleep after a poll, so that a slow mount is not scanned without a pause.
  static Micros sleep_after(Micros poll_duration);

 private:
  struct Folder {
    std::string signature;  ///< of its files' names, sizes and times
    std::filesystem::file_time_type newest = std::filesystem::file_time_type::min();
    std::optional<LocalTime> changed_at;  ///< empty once the change has been given
  };
  static Folder scan_folder(const std::filesystem::path& folder);
  void rescan(LocalTime now);

  std::filesystem::path root_;
  std::map<std::filesystem::path, Folder> folders_;
  std::filesystem::path last_saved_;
  std::optional<LocalTime> recheck_at_;
};

}  // namespace chartd
