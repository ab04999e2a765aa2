#pragma once

#include <filesystem>
#include <system_error>

namespace chartd::os {

/// What every file operation of this folder throws. Compare its code with std::errc.
class FileError : public std::system_error {
 public:
  enum class Action { open, read, write, remove };

  FileError(Action action, const std::filesystem::path& path, std::error_code code);

  Action action() const { return action_; }
  const std::filesystem::path& path() const { return path_; }

 private:
  Action action_;
  std::filesystem::path path_;
};

/// Whether a write failed for lack of space: the disk, a quota or a limit on a file's size.
bool is_out_of_space(std::error_code code);

}  // namespace chartd::os
