#include "server/platform/process.hpp"

#include <csignal>
#include <system_error>

#include "common/os/crypto.hpp"
#include "common/os/file.hpp"

namespace chartd::server {

void prepare_process_for_serving() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

std::filesystem::path own_program_path() {
  std::error_code no_proc;
  return std::filesystem::read_symlink("/proc/self/exe", no_proc);
}

std::string boot_stamp() try {
  const auto built = std::filesystem::last_write_time("/proc/self/exe");
  return os::read_file("/proc/sys/kernel/random/boot_id") +
         std::to_string(built.time_since_epoch().count());
} catch (const std::system_error&) {
  // With no /proc, each start counts as a new boot.
  constexpr std::size_t kRandomBytes = 16;
  return os::random_hex(kRandomBytes);
}

}  // namespace chartd::server
