#include "server/platform/process.hpp"

#include <fmt/core.h>

#include <chrono>

#include "common/os/windows/win32.hpp"

namespace chartd::server {

// Windows has no signal for a peer that hangs up, or for a file that is too large.
void prepare_process_for_serving() {}

std::filesystem::path own_program_path() {
  std::wstring path(os::kLongestPath, L'\0');
  path.resize(::GetModuleFileNameW(nullptr, path.data(), os::kLongestPath));
  return path;
}

// Windows gives a boot no id, so its time stands for one. If the clock is set, the stamp changes
// too, which costs only a cache.
std::string boot_stamp() {
  using namespace std::chrono;
  const auto booted = floor<minutes>(system_clock::now() - milliseconds(::GetTickCount64()));
  WIN32_FILE_ATTRIBUTE_DATA program{};
  ::GetFileAttributesExW(os::long_path(own_program_path()).c_str(), GetFileExInfoStandard,
                         &program);
  return fmt::format("{} {} {}", booted.time_since_epoch().count(),
                     program.ftLastWriteTime.dwHighDateTime, program.ftLastWriteTime.dwLowDateTime);
}

}  // namespace chartd::server
