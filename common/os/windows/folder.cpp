#include "common/os/folder.hpp"

#include <algorithm>
#include <chrono>
#include <memory>

#include "common/os/file_system.hpp"
#include "common/os/windows/win32.hpp"

namespace chartd::os {
namespace {

std::uint64_t from_halves(DWORD high, DWORD low) {
  return ULARGE_INTEGER{.u = {.LowPart = low, .HighPart = high}}.QuadPart;
}

std::filesystem::file_time_type to_file_time(const FILETIME& time) {
  using namespace std::chrono;
  using Ticks = duration<std::int64_t, std::ratio<1, 10'000'000>>;
  constexpr sys_days kWindowsEpoch = 1601y / January / 1;
  // The clock's nanoseconds would overflow for the dates that some archives leave on their files.
  constexpr sys_time<Ticks> kEarliest = sys_days(1970y / January / 1);
  constexpr sys_time<Ticks> kLatest = sys_days(2200y / January / 1);
  const Ticks ticks(from_halves(time.dwHighDateTime, time.dwLowDateTime));
  return file_clock::from_sys(std::clamp(kWindowsEpoch + ticks, kEarliest, kLatest));
}

/// `Facts` is either of Windows's two structs that have these fields.
template <typename Facts>
FolderEntry describe(const std::filesystem::path& path, const Facts& facts, bool is_link) {
  const bool is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  return {.path = path,
          .type = is_folder ? FolderEntry::Type::folder : FolderEntry::Type::file,
          .is_link = is_link,
          .size = is_folder ? 0 : from_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
          .written = to_file_time(facts.ftLastWriteTime)};
}

FolderEntry describe_link(const std::filesystem::path& path) {
  const Opened target = open_once(path, {.access = FILE_READ_ATTRIBUTES});
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!target.handle.is_open() || !::GetFileInformationByHandle(target.handle.get(), &facts)) {
    return {.path = path, .is_link = true};
  }
  return describe(path, facts, true);
}

/// A symbolic link or a junction. OneDrive's files are reparse points too, but stand for no name.
bool is_link(const WIN32_FIND_DATAW& found) {
  return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(found.dwReserved0);
}

void remove_empty_folder(const std::filesystem::path& folder) {
  const std::wstring name = long_path(folder);
  const DWORD error =
      retry_while_held([&] { return error_unless(::RemoveDirectoryW(name.c_str())); });
  if (error != ERROR_SUCCESS && !is_not_found(error)) {
    throw FileError(FileError::Action::remove, folder, windows_error(error));
  }
}

}  // namespace

// A listing opens none of the files, so it is in no writer's way.
std::vector<FolderEntry> list_folder(const std::filesystem::path& folder) {
  const std::wstring pattern = long_path(folder / "*");
  WIN32_FIND_DATAW found{};
  HANDLE search = ::FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found,
                                     FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
  DWORD error = error_unless(search != INVALID_HANDLE_VALUE);
  if (error == ERROR_FILE_NOT_FOUND) return {};  // an empty drive, which has not even "."
  if (error != ERROR_SUCCESS)
    throw FileError(FileError::Action::read, folder, windows_error(error));
  const std::unique_ptr<void, decltype(&::FindClose)> owner(search, ::FindClose);

  std::vector<FolderEntry> entries;
  for (; error == ERROR_SUCCESS; error = error_unless(::FindNextFileW(search, &found))) {
    const std::wstring_view name = found.cFileName;
    if (name == L"." || name == L"..") continue;
    entries.push_back(is_link(found) ? describe_link(folder / name)
                                     : describe(folder / name, found, false));
  }
  if (error != ERROR_NO_MORE_FILES) {
    throw FileError(FileError::Action::read, folder, windows_error(error));
  }
  return entries;
}

void remove_folder(const std::filesystem::path& folder) {
  if (is_not_found(open_once(folder, {.access = FILE_READ_ATTRIBUTES}).error)) return;
  for (const FolderEntry& entry : list_folder(folder)) {
    if (entry.type != FolderEntry::Type::folder) {
      remove_file(entry.path);
    } else if (entry.is_link) {
      remove_empty_folder(entry.path);
    } else {
      remove_folder(entry.path);
    }
  }
  remove_empty_folder(folder);
}

}  // namespace chartd::os
