#include "server/library/data_folder.hpp"

#include <system_error>

#include "common/base/data_dir.hpp"
#include "common/base/sha256.hpp"
#include "common/os/file_system.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPackageExtension = ".pez";
constexpr const char* kSkeletonExtension = ".skeleton";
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

std::vector<fs::path> files_ending_in(const char* extension, const fs::path& folder) {
  std::vector<fs::path> files;
  if (!fs::exists(folder)) return files;
  for (const os::FolderEntry& entry : os::list_folder(folder)) {
    if (entry.path.extension() == extension) files.push_back(entry.path);
  }
  return files;
}

}  // namespace

DataFolder::DataFolder(fs::path root) : root_(std::move(root)), lock_(make_and_lock(root_)) {}

void DataFolder::prepare() const {
  for (const fs::path& folder : {root_, cache(), incoming()}) {
    if (fs::exists(folder)) os::remove_temp_files(folder);
  }
  os::remove_file(root_ / kAddressFileName);
  for (const fs::path& folder : {packages(), parts(), incoming()}) fs::create_directories(folder);
}

fs::path DataFolder::package(const std::string& id) const {
  return packages() / (id + kPackageExtension);
}

fs::path DataFolder::skeleton(const std::string& id) const {
  return packages() / (id + kSkeletonExtension);
}

fs::path DataFolder::set_aside(const fs::path& file) const {
  fs::create_directories(damaged());
  fs::path target = damaged() / file.filename();
  for (int copy = 2; fs::exists(target); ++copy) {
    target = damaged() / fmt::format("{}-", copy);
    target += file.filename();
  }
  os::rename_file(file, target);
  return target;
}

std::set<std::string> DataFolder::package_ids() const {
  std::set<std::string> ids;
  for (const char* extension : {kPackageExtension, kSkeletonExtension}) {
    for (const fs::path& path : files_ending_in(extension, packages())) {
      const std::string stem = os::to_utf8(path.stem());
      if (is_sha256(stem)) ids.insert(stem);
    }
  }
  return ids;
}

std::vector<fs::path> DataFolder::damaged_skeletons() const {
  return files_ending_in(kSkeletonExtension, damaged());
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
