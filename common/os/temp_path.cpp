#include "common/os/temp_path.hpp"

#include <string>

#include "common/os/crypto.hpp"
#include "common/os/file_system.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"

namespace chartd::os {
namespace {

constexpr std::string_view kTempPrefix = ".chartd-part-";
constexpr std::size_t kTempRandomBytes = 8;

}  // namespace

TempPath::TempPath(const std::filesystem::path& folder)
    : path_(folder / path_from_utf8(std::string(kTempPrefix) + random_hex(kTempRandomBytes))) {}

TempPath::~TempPath() {
  try {
    if (!path_.empty()) remove_file(path_);
  } catch (const std::exception&) {
    // Ignored: a destructor has nobody to tell. remove_temp_files() takes what is left.
  }
}

void TempPath::keep_as(const std::filesystem::path& target) {
  rename_file(path_, target);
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

void replace_file(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
  TempPath temp(folder_of(path));
  try {
    File::create(temp.path(), readers).append(bytes);
    temp.keep_durably_as(path);
  } catch (const FileError& error) {
    // The temporary name would mean nothing to the user.
    throw FileError(FileError::Action::write, path, error.code());
  }
}

}  // namespace chartd::os
