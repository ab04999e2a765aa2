#include "common/os/machine.hpp"

#include <net/if.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include <cstdlib>
#include <string_view>

namespace chartd::os {
namespace {

utsname system_names() {
  utsname names{};
  ::uname(&names);
  return names;
}

}  // namespace

System this_system() {
  const std::string release = system_names().release;
  const bool is_wsl =
      environment("WSL_DISTRO_NAME") || release.find("microsoft") != std::string::npos;
  return is_wsl ? System::wsl : System::linux_system;
}

// Mirrored networking, where phones do get in, adds the interface loopback0.
bool is_behind_wsl() { return this_system() == System::wsl && ::if_nametoindex("loopback0") == 0; }

std::string host_name() { return system_names().nodename; }

std::optional<std::string> environment(const std::string& name) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing in the project changes the environment
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::string user_locale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const auto locale = environment(variable)) return *locale;
  }
  return {};
}

std::filesystem::path user_data_folder() {
  if (const auto folder = environment("XDG_DATA_HOME")) return *folder;
  return std::filesystem::path(environment("HOME").value_or(".")) / ".local/share";
}

void allow_many_open_files() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace chartd::os
