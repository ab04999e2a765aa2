#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "common/derive/pack/chart_folders.hpp"
#include "common/time/instants.hpp"

namespace chartd {

/// Finds the saves in an RPE chart folder, or in a folder of such folders. It polls, because a
/// Windows folder that is mounted into WSL, Docker or SMB sends no events.
class FolderWatch {
 public:
  /// A file has settled once it has stayed the same for this long.
  static constexpr Micros kSettleTime{80'000};
  /// The same for media whose format does not show whether all of it is there.
  static constexpr Micros kUnknownEndingSettleTime{2'000'000};
  /// The same for a file that stops before its end. It may be a stalled copy, or simply damaged.
  static constexpr Micros kCutShortSettleTime{30'000'000};

  using Names = std::set<std::string>;
  /// For each chart folder by its name, when its newest file was written, in Unix nanoseconds. The
  /// root's own name is ".".
  using NewestWrites = std::map<std::string, std::int64_t>;

  struct Save {
    std::string folder;  ///< its name
    std::filesystem::path path;
    FileStamps files;
    Names changed;  ///< since the folder's last accepted save, with those that have gone
  };

  /// Files that are newer than `known` count as changed. If that is empty, all files of the folder
  /// that was written last do.
  explicit FolderWatch(std::filesystem::path root, NewestWrites known = {})
      : root_(std::move(root)), known_(std::move(known)) {}

  /// Looks at the disk. `wall_time` is the same moment as `now`, on the files' clock.
  void poll(LocalTime now, std::filesystem::file_time_type wall_time);

  /// Of the folders with a change that has settled, the one that was written last. It is given
  /// again and again until it is accepted.
  std::optional<Save> next_save(LocalTime now) const;
  /// A folder as it is, changed or not. Empty if it is absent, or has not settled.
  std::optional<Save> state_of(const std::string& folder, LocalTime now) const;

  /// Says which of a folder's files go into its package. A save waits until all of `needed` have
  /// settled, and what happens to `unneeded` is no save.
  void set_roles(const std::string& folder, Names needed, Names unneeded);
  /// Marks a save's changes as dealt with. False if a needed file has changed again since.
  bool accept(const Save& save, LocalTime now);
  /// Marks all changes in other folders as dealt with.
  void pass_over_others(const std::string& folder);

  /// Whether the last poll found any chart folder, or this one.
  bool sees_a_chart() const;
  bool sees(const std::string& folder) const;
  /// A needed file that holds up a save, since it seems to be still on its way. Or empty.
  std::string awaited_file(LocalTime now) const;
  NewestWrites newest_writes() const;

  /// How long to sleep after a poll, so that a slow mount is not scanned without a pause.
  static Micros sleep_after(Micros poll_duration);

 private:
  struct File {
    std::optional<FileStamp> stamp;     ///< empty if it has gone
    std::optional<FileStamp> accepted;  ///< as of the last accepted save
    LocalTime settles_at{};
    bool seems_incomplete = false;
  };
  /// One that vanishes is kept, so that its return is no change.
  struct Folder {
    std::filesystem::path path;
    bool is_present = false;
    std::map<std::string, File> files;
    Names needed;
    Names unneeded;
    std::filesystem::file_time_type newest;
    LocalTime names_settle_at{};  ///< files that come or go in a burst make one save
  };

  static void update(Folder& folder, const FileStamps& stamps, LocalTime now,
                     std::optional<std::filesystem::file_time_type> first_look_at);
  static bool has_settled(const Folder& folder, LocalTime now);
  static bool has_settled_change(const Folder& folder, LocalTime now);
  void accept_known_files();

  std::filesystem::path root_;
  NewestWrites known_;
  std::map<std::string, Folder> folders_;
};

}  // namespace chartd
