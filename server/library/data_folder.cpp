#include "server/library/data_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cstring>
#include <system_error>

#include "common/system/machine.hpp"

namespace chartd::server {

namespace fs = std::filesystem;

DataFolder::DataFolder(fs::path root) : root_(std::move(root)) {
  std::error_code error;
  fs::create_directories(root_, error);
  lock_ = Descriptor(::open(root_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (lock_.get() < 0) {
    throw std::runtime_error(
        fmt::format("cannot use the data folder {}: {}. Choose another with "
                    "--data-dir",
                    root_.string(), error ? error.message() : std::strerror(errno)));
  }
  // The lock goes with the process, so a crash leaves none behind.
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw std::runtime_error(fmt::format(
        "another chartd is already using the data folder {}. Stop it, or choose another with "
        "--data-dir",
        root_.string()));
  }
}

void DataFolder::prepare() const {
  for (const fs::path& folder : {packages(), cache(), incoming()}) fs::create_directories(folder);
  for (const fs::path& folder : {root_, cache(), incoming()}) remove_temp_files(folder);
}

std::vector<std::string> DataFolder::package_ids() const {
  std::vector<std::string> ids;
  for (const auto& entry : fs::directory_iterator(packages())) {
    const std::string stem = entry.path().stem();
    if (entry.path().extension() == ".pez" && is_sha256(stem)) ids.push_back(stem);
  }
  return ids;
}

std::string stored_token(const fs::path& data_dir) {
  std::string token = read_token(data_dir);
  if (!token.empty()) return token;
  token = random_hex(24);
  fs::create_directories(data_dir);
  replace_file(data_dir / "token", token + "\n", 0600);
  return token;
}

}  // namespace chartd::server
