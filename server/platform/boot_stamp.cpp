#include "server/platform/boot_stamp.hpp"

#include <system_error>

#include "common/system/files.hpp"

namespace chartd::server {

std::string boot_stamp() try {
  const auto built = std::filesystem::last_write_time("/proc/self/exe");
  return read_file("/proc/sys/kernel/random/boot_id") +
         std::to_string(built.time_since_epoch().count());
} catch (const std::system_error&) {
  return random_hex(16);  // with no /proc, each start counts as a new boot
}

}  // namespace chartd::server
