#pragma once

#include <filesystem>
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

  /// Makes the subfolders, and clears what a crash has left of unfinished files.
  void prepare() const;

  const std::filesystem::path& root() const { return root_; }
  std::filesystem::path catalogue() const { return root_ / "catalogue.sqlite3"; }
  std::filesystem::path package(const std::string& id) const { return packages() / (id + ".pez"); }
  std::filesystem::path cache() const { return root_ / "derived"; }
  /// For files on their way in; it is on the same file system as the rest.
  std::filesystem::path incoming() const { return root_ / "incoming"; }
  /// Where a file that can no longer be read is set aside.
  std::filesystem::path damaged() const { return root_ / "damaged"; }
  /// The sources that the host has added.
  std::filesystem::path sources() const { return root_ / "sources.json"; }

  /// Moves a file of this folder into damaged().
  void set_aside(const std::filesystem::path& file) const;

  /// The ids of the files in the package folder.
  std::vector<std::string> package_ids() const;

 private:
  std::filesystem::path packages() const { return root_ / "packages"; }

  std::filesystem::path root_;
  os::FolderLock lock_;
};

/// The token kept in the data folder. It is made at the first call, for its owner alone to read.
std::string stored_token(const std::filesystem::path& data_dir);

}  // namespace chartd::server
