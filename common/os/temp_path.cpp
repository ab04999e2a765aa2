#include "common/os/temp_path.hpp"

#include <mutex>
#include <set>
#include <string>

#include "common/os/crypto.hpp"
#include "common/os/file_system.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"

namespace chartd::os {
namespace {

constexpr std::string_view kTempPrefix = ".chartd-part-";
constexpr std::size_t kTempRandomBytes = 8;

struct LivePaths {
  /// On Windows, removing an open file makes a TempPath of its own.
  std::recursive_mutex mutex;
  std::set<std::filesystem::path> paths;
};

/// It is never destroyed, because a signal can arrive while the process exits.
LivePaths& live_paths() {
  static auto* const live = new LivePaths;
  return *live;
}

void forget_live_path(const std::filesystem::path& path) {
  const std::lock_guard lock(live_paths().mutex);
  live_paths().paths.erase(path);
}

void remove_if_possible(const std::filesystem::path& path) try {
  remove_file(path);
} catch (const std::exception&) {
  // Ignored: there is nobody to tell. remove_temp_files() takes what is left.
}

}  // namespace

TempPath::TempPath(const std::filesystem::path& folder)
    : path_(folder / path_from_utf8(std::string(kTempPrefix) + random_hex(kTempRandomBytes))) {
  const std::lock_guard lock(live_paths().mutex);
  live_paths().paths.insert(path_);
}

TempPath::~TempPath() {
  if (path_.empty()) return;
  remove_if_possible(path_);
  forget_live_path(path_);
}

void TempPath::keep_as(const std::filesystem::path& target) {
  rename_file(path_, target);
  forget_live_path(path_);
  path_.clear();
}

void TempPath::keep_durably_as(const std::filesystem::path& target) {
  sync_file(path_);
  keep_as(target);
  sync_folder(folder_of(target));
}

void remove_temp_files(const std::filesystem::path& folder) {
  for (const FolderEntry& entry : list_folder(folder)) {
    if (to_utf8(entry.path.filename()).starts_with(kTempPrefix)) remove_file(entry.path);
  }
}

void remove_live_temp_files_then(void (*end)()) {
  const std::lock_guard lock(live_paths().mutex);
  for (const std::filesystem::path& path : live_paths().paths) remove_if_possible(path);
  end();
}

void replace_file(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
  replace_file(path, [bytes](File& file) { file.append(bytes); }, readers);
}

void replace_file(const std::filesystem::path& path, const std::function<void(File&)>& write,
                  Readers readers) {
  TempPath temp(folder_of(path));
  try {
    {
      File file = File::create(temp.path(), readers);
      write(file);
    }
    temp.keep_durably_as(path);
  } catch (const FileError& error) {
    // The temporary name would mean nothing to the user.
    throw FileError(FileError::Action::write, path, error.code());
  }
}

}  // namespace chartd::os
