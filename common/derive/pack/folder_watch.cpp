#include "common/derive/pack/folder_watch.hpp"

#include <algorithm>
#include <ranges>

#include "common/os/file.hpp"
#include "common/os/path.hpp"
#include "common/package/file_ending.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

std::int64_t unix_nanoseconds(fs::file_time_type time) {
  return std::chrono::nanoseconds(std::chrono::file_clock::to_sys(time).time_since_epoch()).count();
}

Micros settle_time_of(const fs::path& path) try {
  switch (ending_of(os::File::open(path))) {
    case FileEnding::complete: return FolderWatch::kSettleTime;
    case FileEnding::unknown: return FolderWatch::kUnknownEndingSettleTime;
    default: return FolderWatch::kCutShortSettleTime;
  }
} catch (const os::FileError&) {
  // Windows lets nobody open a file while it is being copied.
  return FolderWatch::kUnknownEndingSettleTime;
}

template <typename Map>
std::optional<typename Map::mapped_type> value_in(const Map& map, const std::string& key) {
  const auto found = map.find(key);
  return found == map.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

void FolderWatch::poll(LocalTime now, fs::file_time_type wall_time) {
  const bool is_first_look = folders_.empty();
  for (Folder& folder : folders_ | std::views::values) folder.is_present = false;
  for (const fs::path& path : chart_folders(root_)) {
    Folder& folder = folders_[path == root_ ? "." : os::to_utf8(path.filename())];
    folder.path = path;
    folder.is_present = true;
    update(folder, stamps_of(path), now, is_first_look ? std::optional(wall_time) : std::nullopt);
  }
  if (is_first_look && !folders_.empty()) accept_known_files();
}

void FolderWatch::update(Folder& folder, const FileStamps& stamps, LocalTime now,
                         std::optional<fs::file_time_type> first_look_at) {
  for (const auto& [name, stamp] : stamps) {
    File& file = folder.files[name];
    if (file.stamp == stamp) continue;
    if (!file.stamp) folder.names_settle_at = now + kSettleTime;
    file.stamp = stamp;
    // A copy may keep the original's time. So the time is believed only for what was there first.
    const Micros age =
        first_look_at ? std::chrono::floor<Micros>(*first_look_at - stamp.written) : 0s;
    const Micros wait =
        age < kCutShortSettleTime ? settle_time_of(folder.path / os::path_from_utf8(name)) : 0s;
    file.settles_at = now + std::max(kSettleTime, wait - std::max<Micros>(age, 0s));
    file.seems_incomplete = wait > kSettleTime;
  }
  for (auto& [name, file] : folder.files) {
    if (file.stamp && !stamps.contains(name)) {
      folder.names_settle_at = now + kSettleTime;
      file = {.accepted = file.accepted, .settles_at = folder.names_settle_at};
    }
  }
  const auto written = [](const auto& entry) { return entry.second.written; };
  if (!stamps.empty()) folder.newest = written(*std::ranges::max_element(stamps, {}, written));
  std::erase_if(folder.files,
                [](const auto& entry) { return !entry.second.stamp && !entry.second.accepted; });
}

void FolderWatch::accept_known_files() {
  if (known_.empty()) {
    const auto newest_of = [](const auto& entry) { return entry.second.newest; };
    return pass_over_others(std::ranges::max_element(folders_, {}, newest_of)->first);
  }
  for (auto& [name, folder] : folders_) {
    const std::optional<std::int64_t> newest_known = value_in(known_, name);
    for (File& file : folder.files | std::views::values) {
      if (unix_nanoseconds(file.stamp.value().written) <= newest_known) file.accepted = file.stamp;
    }
  }
}

bool FolderWatch::has_settled(const Folder& folder, LocalTime now) {
  return folder.is_present && now >= folder.names_settle_at &&
         std::ranges::none_of(folder.files, [&](const auto& entry) {
           return now < entry.second.settles_at && folder.needed.contains(entry.first);
         });
}

bool FolderWatch::has_settled_change(const Folder& folder, LocalTime now) {
  return std::ranges::any_of(folder.files, [&](const auto& entry) {
    const File& file = entry.second;
    return file.stamp != file.accepted && now >= file.settles_at &&
           !(file.stamp && folder.unneeded.contains(entry.first));
  });
}

std::optional<FolderWatch::Save> FolderWatch::next_save(LocalTime now) const {
  const std::pair<const std::string, Folder>* latest = nullptr;
  for (const auto& entry : folders_) {
    if (!entry.second.is_present || !has_settled_change(entry.second, now)) continue;
    if (latest == nullptr || entry.second.newest > latest->second.newest) latest = &entry;
  }
  return latest != nullptr ? state_of(latest->first, now) : std::nullopt;
}

std::optional<FolderWatch::Save> FolderWatch::state_of(const std::string& folder,
                                                       LocalTime now) const {
  const auto found = folders_.find(folder);
  if (found == folders_.end() || !has_settled(found->second, now)) return std::nullopt;
  Save save{.folder = folder, .path = found->second.path};
  for (const auto& [name, file] : found->second.files) {
    if (file.stamp) save.files.emplace(name, *file.stamp);
    if (file.stamp != file.accepted) save.changed.insert(name);
  }
  return save;
}

void FolderWatch::set_roles(const std::string& folder, Names needed, Names unneeded) {
  folders_.at(folder).needed = std::move(needed);
  folders_.at(folder).unneeded = std::move(unneeded);
}

bool FolderWatch::accept(const Save& save, LocalTime now) {
  Folder& folder = folders_.at(save.folder);
  const auto has_changed_again = [&](const auto& entry) {
    return folder.needed.contains(entry.first) &&
           (entry.second.stamp != value_in(save.files, entry.first) ||
            now < entry.second.settles_at);
  };
  if (!folder.is_present || std::ranges::any_of(folder.files, has_changed_again)) return false;
  for (auto& [name, file] : folder.files) file.accepted = value_in(save.files, name);
  return true;
}

void FolderWatch::pass_over_others(const std::string& folder) {
  for (auto& [name, other] : folders_) {
    if (name == folder) continue;
    for (File& file : other.files | std::views::values) file.accepted = file.stamp;
  }
}

bool FolderWatch::sees_a_chart() const {
  return std::ranges::any_of(folders_ | std::views::values, &Folder::is_present);
}

bool FolderWatch::sees(const std::string& folder) const {
  return folders_.contains(folder) && folders_.at(folder).is_present;
}

std::string FolderWatch::awaited_file(LocalTime now) const {
  for (const Folder& folder : folders_ | std::views::values) {
    if (!folder.is_present) continue;
    for (const auto& [name, file] : folder.files) {
      if (file.seems_incomplete && now < file.settles_at && folder.needed.contains(name))
        return name;
    }
  }
  return {};
}

FolderWatch::NewestWrites FolderWatch::newest_writes() const {
  NewestWrites writes;
  for (const auto& [name, folder] : folders_) writes[name] = unix_nanoseconds(folder.newest);
  return writes;
}

Micros FolderWatch::sleep_after(Micros poll_duration) {
  constexpr int kSleepPerPollTime = 9;  // so polling takes a tenth of the time
  constexpr Micros kShortestSleep = kSettleTime / 2;
  constexpr Micros kLongestSleep = 3s;
  return std::clamp(kSleepPerPollTime * poll_duration, kShortestSleep, kLongestSleep);
}

}  // namespace chartd
