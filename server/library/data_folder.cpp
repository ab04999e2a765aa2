#include "server/library/data_folder.hpp"

#include <system_error>

#include "common/base/data_dir.hpp"
#include "common/base/sha256.hpp"
#include "common/os/file_system.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kTokenBytes = 24;
/// What a cache folder adds to the path, with the 12 characters that Windows keeps for a file's
/// name.
constexpr std::size_t kLongestInnerFolder = 100;

os::FolderLock make_and_lock(const fs::path& folder) {
  if (os::is_too_long(folder, kLongestInnerFolder))
    throw UserError(path_too_long(os::to_utf8(folder)));
  std::optional<os::FolderLock> lock;
  try {
    fs::create_directories(folder);
    lock = os::FolderLock::try_lock(folder);
  } catch (const std::system_error& failure) {
    throw UserError(say("cannot use the data folder {}: {}. Choose another with --data-dir",
                        "无法使用数据文件夹 {}：{}。请用 --data-dir 另选一个", os::to_utf8(folder),
                        describe(failure.code())));
  }
  if (lock) return std::move(*lock);
  throw DataFolderInUse(
      say("another chartd is already using the data folder {}. Stop it, or choose another with "
          "--data-dir",
          "另一个 chartd 正在使用数据文件夹 {}。请关闭它，或用 --data-dir 另选一个",
          os::to_utf8(folder)));
}

}  // namespace

DataFolder::DataFolder(fs::path root) : root_(std::move(root)), lock_(make_and_lock(root_)) {}

void DataFolder::prepare() const {
  for (const fs::path& folder : {packages(), cache(), incoming()}) fs::create_directories(folder);
  for (const fs::path& folder : {root_, cache(), incoming()}) os::remove_temp_files(folder);
  os::remove_file(root_ / kAddressFileName);
}

void DataFolder::set_aside(const fs::path& file) const {
  fs::create_directories(damaged());
  os::rename_file(file, damaged() / file.filename());
}

std::vector<std::string> DataFolder::package_ids() const {
  std::vector<std::string> ids;
  for (const auto& entry : fs::directory_iterator(packages())) {
    const std::string stem = os::to_utf8(entry.path().stem());
    if (entry.path().extension() == ".pez" && is_sha256(stem)) ids.push_back(stem);
  }
  return ids;
}

std::string stored_token(const fs::path& data_dir) {
  std::string token = read_token(data_dir);
  if (!token.empty()) return token;
  token = os::random_hex(kTokenBytes);
  fs::create_directories(data_dir);
  os::replace_file(data_dir / kTokenFileName, token + "\n", os::Readers::owner);
  return token;
}

}  // namespace chartd::server
