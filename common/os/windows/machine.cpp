#include "common/os/machine.hpp"

#include <array>

#include "common/os/path.hpp"
#include "common/os/windows/win32.hpp"

namespace chartd::os {

System this_system() { return System::windows; }

bool is_behind_wsl() { return false; }

std::string host_name() {
  constexpr DWORD kLongestName = 256;
  std::array<wchar_t, kLongestName> name{};
  DWORD length = kLongestName;
  if (!::GetComputerNameExW(ComputerNameDnsHostname, name.data(), &length)) return {};
  return from_utf16({name.data(), length});
}

std::optional<std::string> environment(const std::string& name) {
  const std::wstring key = to_utf16(name);
  std::wstring value(::GetEnvironmentVariableW(key.c_str(), nullptr, 0), L'\0');
  value.resize(
      ::GetEnvironmentVariableW(key.c_str(), value.data(), static_cast<DWORD>(value.size())));
  if (value.empty()) return std::nullopt;
  return from_utf16(value);
}

std::string user_locale() {
  std::array<wchar_t, LOCALE_NAME_MAX_LENGTH> name{};
  ::GetUserDefaultLocaleName(name.data(), LOCALE_NAME_MAX_LENGTH);
  return from_utf16(name.data());
}

std::filesystem::path user_data_folder() {
  return path_from_utf8(environment("LOCALAPPDATA").value_or("."));
}

// Windows has no limit on handles that a program could raise.
void allow_many_open_files() {}

}  // namespace chartd::os
