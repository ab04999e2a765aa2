#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <utility>

#include "common/os/file.hpp"

namespace chartd::os {

/// An unused name in a folder. It makes no file and holds none open. A file that is made there is
/// removed with it, unless it was given its final name.
class TempPath {
 public:
  explicit TempPath(const std::filesystem::path& folder);
  TempPath(TempPath&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  TempPath& operator=(TempPath&& other) noexcept {
    std::swap(path_, other.path_);
    return *this;
  }
  ~TempPath();

  const std::filesystem::path& path() const { return path_; }

  /// Replaces `target` in one step. Close the file first. Both must be on one file system.
  void keep_as(const std::filesystem::path& target);
  /// The same, and returns only when both the bytes and the name are on the disk.
  void keep_durably_as(const std::filesystem::path& target);

 private:
  std::filesystem::path path_;
};

/// Removes the files of TempPaths that a killed process has left in the folder, and nothing else.
void remove_temp_files(const std::filesystem::path& folder);

/// For a process that must end at once: removes the files of all its TempPaths, and calls `end`.
/// Until that returns, a thread that makes, keeps or destroys a TempPath waits. Safe on any thread.
void remove_live_temp_files_then(void (*end)());

/// Replaces the file in one step, so that a failure leaves the old one whole.
void replace_file(const std::filesystem::path& path, std::string_view bytes,
                  Readers readers = Readers::anyone);
/// The same, for content that `write` appends piece by piece.
void replace_file(const std::filesystem::path& path, const std::function<void(File&)>& write,
                  Readers readers = Readers::anyone);

}  // namespace chartd::os
