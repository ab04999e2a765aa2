#include "server/platform/desktop.hpp"

#include <optional>

#include "common/os/windows/win32.hpp"

// These need <windows.h> before them.
#include <shellapi.h>
#include <shlobj.h>
#include <tlhelp32.h>

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

/// Empty if the process has ended, or is another user's.
std::optional<fs::path> program_of(DWORD process_id) {
  const os::OwnedHandle process(
      ::OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process_id));
  std::wstring path(os::kLongestPath, L'\0');
  DWORD length = os::kLongestPath;
  if (!process.is_open() || !::QueryFullProcessImageNameW(process.get(), 0, path.data(), &length)) {
    return std::nullopt;
  }
  return path.substr(0, length);
}

/// Where the folder really is: users and OneDrive move them.
std::optional<fs::path> known_folder(const KNOWNFOLDERID& id) {
  wchar_t* text = nullptr;
  std::optional<fs::path> folder;
  if (SUCCEEDED(::SHGetKnownFolderPath(id, KF_FLAG_DEFAULT, nullptr, &text))) folder = text;
  ::CoTaskMemFree(text);
  return folder;
}

}  // namespace

bool open_in_browser(const std::string& url) {
  const std::wstring address = os::to_utf16(url);
  // The shell may reach the browser through COM. NOASYNC lets this process exit right afterwards.
  const HRESULT com = ::CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  SHELLEXECUTEINFOW request{.cbSize = sizeof(SHELLEXECUTEINFOW),
                            .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                            .lpVerb = L"open",
                            .lpFile = address.c_str(),
                            .nShow = SW_SHOWNORMAL};
  const bool has_opened = ::ShellExecuteExW(&request);
  if (SUCCEEDED(com)) ::CoUninitialize();
  return has_opened;
}

std::vector<fs::path> folders_of_running_program(std::string_view file_name) {
  const std::wstring wanted = os::to_utf16(file_name);
  const os::OwnedHandle processes(::CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  std::vector<fs::path> folders;
  PROCESSENTRY32W process{.dwSize = sizeof(PROCESSENTRY32W)};
  for (BOOL has_one = ::Process32FirstW(processes.get(), &process); has_one;
       has_one = ::Process32NextW(processes.get(), &process)) {
    if (::_wcsicmp(process.szExeFile, wanted.c_str()) != 0) continue;
    if (const auto program = program_of(process.th32ProcessID)) {
      folders.push_back(program->parent_path());
    }
  }
  return folders;
}

std::vector<fs::path> usual_program_folders() {
  std::vector<fs::path> folders;
  for (const KNOWNFOLDERID& id : {FOLDERID_Desktop, FOLDERID_Downloads, FOLDERID_Documents}) {
    if (auto folder = known_folder(id)) folders.push_back(std::move(*folder));
  }
  for (wchar_t letter = L'A'; letter <= L'Z'; ++letter) {
    const std::wstring root{letter, L':', L'\\'};
    if (::GetDriveTypeW(root.c_str()) == DRIVE_FIXED) folders.emplace_back(root);
  }
  return folders;
}

}  // namespace chartd::server
