#include "server/library/space_reserve.hpp"

#include <algorithm>
#include <string>

#include "common/base/user_error.hpp"
#include "common/findings/limits.hpp"
#include "common/os/file.hpp"
#include "common/os/file_system.hpp"
#include "common/os/folder.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {

void SpaceReserve::fill() noexcept try {
  // This is what SQLite's log may hold, and so what the catalogue may have to grow by.
  constexpr std::uintmax_t kReserveBytes = 4 * kMiB;
  constexpr std::uintmax_t kPartOfSmallDisk = 16;
  const std::lock_guard lock(mutex_);
  const std::uintmax_t wanted =
      std::min(kReserveBytes, std::filesystem::space(folder_.root()).capacity / kPartOfSmallDisk);
  std::error_code absent;
  if (std::filesystem::file_size(folder_.reserve(), absent) == wanted) return;
  os::remove_file(folder_.reserve());
  os::File::create(folder_.reserve()).append(std::string(wanted, 'r'));
} catch (const std::exception& failure) {
  log_debug(describe(failure));  // what did fit is kept
}

void SpaceReserve::release() {
  const std::lock_guard lock(mutex_);
  os::remove_file(folder_.reserve());
  try {
    os::remove_folder(folder_.cache());
  } catch (const os::FileError&) {
    // Ignored: a file was being made there, and the rest has gone.
  }
}

}  // namespace chartd::server
