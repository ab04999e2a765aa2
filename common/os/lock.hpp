#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "common/os/file_error.hpp"

namespace chartd::os {

/// Keeps other processes from locking a folder. It ends with its process, so a crash leaves no
/// lock behind.
class FolderLock {
 public:
  /// Empty if the folder is locked already. Throws FileError if it cannot be opened.
  static std::optional<FolderLock> try_lock(const std::filesystem::path& folder);

  FolderLock(FolderLock&& other) noexcept;
  FolderLock& operator=(FolderLock&& other) noexcept;
  ~FolderLock();

 private:
  struct State;
  explicit FolderLock(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace chartd::os
