#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "common/base/user_error.hpp"
#include "common/os/lock.hpp"

namespace chartd::server {

/// Another chartd has the data folder.
struct DataFolderInUse : UserError {
  using UserError::UserError;
};

/// The data folder's layout, and the lock that keeps a second chartd out of it.
class DataFolder {
 public:
  /// Makes the folder if need be, and changes nothing in it. Throws DataFolderInUse, or another
  /// UserError.
  explicit DataFolder(std::filesystem::path root);

  /// Clears what a crash has left of unfinished files, and makes the subfolders.
  void prepare() const;

  const std::filesystem::path& root() const { return root_; }
  std::filesystem::path catalogue() const { return root_ / "catalogue.sqlite3"; }
  std::filesystem::path packages() const { return root_ / "packages"; }
  /// A package lies whole at the first of these, or as a skeleton at the second.
  std::filesystem::path package(const std::string& id) const;
  std::filesystem::path skeleton(const std::string& id) const;
  std::filesystem::path parts() const { return root_ / "parts"; }
  std::filesystem::path reserve() const { return root_ / "reserve"; }
  std::filesystem::path cache() const { return root_ / "derived"; }
  /// For files on their way in; it is on the same file system as the rest.
  std::filesystem::path incoming() const { return root_ / "incoming"; }
  /// Where a file that can no longer be read is set aside.
  std::filesystem::path damaged() const { return root_ / "damaged"; }
  /// The sources that the host has added.
  std::filesystem::path sources() const { return root_ / "sources.json"; }

  /// Moves a file of this folder into damaged(), where it replaces none. Returns its new path.
  std::filesystem::path set_aside(const std::filesystem::path& file) const;

  /// The ids of the files in the package folder.
  std::set<std::string> package_ids() const;
  std::vector<std::filesystem::path> damaged_skeletons() const;

 private:
  std::filesystem::path root_;
  os::FolderLock lock_;
};

/// The token kept in the data folder. It is made at the first call, for its owner alone to read.
std::string stored_token(const std::filesystem::path& data_dir);

}  // namespace chartd::server
